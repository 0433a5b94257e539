import { type ReactNode, useEffect } from "react";
import { Link, useParams } from "react-router";
import { ConversationDocument, MarkConversationReadDocument, SendMessageDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { PersonMenu } from "../people/PersonMenu";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Menu } from "../ui/menu";
import { onDemand } from "../ui/onDemand";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Time } from "../ui/Time";
import { useAttention } from "../ui/useAttention";
import { Body } from "../writing/Body";
import { QuickForm } from "../writing/QuickForm";

const MessageActions = onDemand(() => import("./MessageActions"), "MessageActions");

const none = { edges: [], pageInfo: { hasNextPage: false, endCursor: null } };

export function Conversation(): ReactNode {
  const { username = "" } = useParams();
  const result = useData(ConversationDocument, { username });
  const other = result.data?.user;
  const { id, unreadCount, messages = none } = other?.conversationWithViewer ?? {};
  const upToMessageId = messages.edges[0]?.node.id;
  const isReading = useAttention();
  useEffect(() => {
    if (!isReading || !id || !unreadCount || !upToMessageId) return;
    mutate(MarkConversationReadDocument, { input: { id, upToMessageId } }).catch(() => {}); // after a failure they just stay unread
  }, [isReading, id, unreadCount, upToMessageId]);

  if (!other) return <Pending result={result} />;
  const send = (body: string, idempotencyKey: string): Promise<unknown> =>
    mutate(SendMessageDocument, { input: { recipientId: other.id, body, idempotencyKey } }, [ConversationDocument]);
  const aside = (
    <>
      <Link className="button" to={`/user/${other.username}`}>
        {t("Profile")}
      </Link>
      <PersonMenu user={other} />
    </>
  );
  return (
    <div className="stack conversation">
      <Screen title={other.displayName} aside={aside}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div className="card chat" role="log" aria-label={t("Messages")} tabIndex={0}>
          <List result={result} of={messages} className="" empty={t("Say hello.")}>
            {(message) => (
              <div className={message.sender?.id === other.id ? "bubble" : "bubble mine"}>
                <p className="text">
                  <Body parts={message.bodyParts} />
                </p>
                <div className="row">
                  <Time at={message.createdAt} />
                  <Menu title={t("This message")}>
                    <MessageActions id={message.id} isTheirs={message.sender?.id === other.id} />
                  </Menu>
                </div>
              </div>
            )}
          </List>
        </div>
        <QuickForm key={other.id} draftName={`message.${other.id}`} prompt={t("Write a message")} send={send} isChat />
      </Screen>
    </div>
  );
}
