import { type ReactNode, useEffect } from "react";
import { Link, useParams } from "react-router";
import { ConversationDocument, MarkConversationReadDocument, SendMessageDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Form, type Submit } from "../ui/forms";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Time } from "../ui/Time";

const none = { edges: [], pageInfo: { hasNextPage: false, endCursor: null } };

export function Conversation(): ReactNode {
  const { username = "" } = useParams();
  const result = useData(ConversationDocument, { username });
  const other = result.data?.user;
  const { id, unreadCount, messages = none } = other?.conversationWithViewer ?? {};
  const upToMessageId = messages.edges[0]?.node.id;
  useEffect(() => {
    // After a failure they just stay unread.
    if (id && unreadCount && upToMessageId) mutate(MarkConversationReadDocument, { input: { id, upToMessageId } }).catch(() => {});
  }, [id, unreadCount, upToMessageId]);

  if (!other) return <Pending result={result} />;
  const submit: Submit = (field, idempotencyKey) =>
    mutate(SendMessageDocument, { input: { recipientId: other.id, body: field("body"), idempotencyKey } }, ["Conversation"]);
  const profile = (
    <Link className="button" to={`/user/${other.username}`}>
      {t("Profile")}
    </Link>
  );
  return (
    <Screen title={other.displayName} aside={profile}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="card chat" role="log" aria-label={t("Messages")} tabIndex={0}>
        <List result={result} of={messages} className="" empty={t("Say hello.")}>
          {(message) => (
            <div className={message.sender?.id === other.id ? "bubble" : "bubble mine"}>
              <p className="text">{message.body}</p>
              <Time at={message.createdAt} />
            </div>
          )}
        </List>
      </div>
      <Form className="inline" submit={submit} label={t("Send")}>
        <input name="body" aria-label={t("Write a message")} placeholder={t("Write a message")} autoComplete="off" required />
      </Form>
    </Screen>
  );
}
