import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { ConversationDocument, EndedConversationDocument, SendMessageDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { nameOf } from "../people/Person";
import { PersonMenu } from "../people/PersonMenu";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { QuickForm } from "../writing/QuickForm";
import { Messages } from "./Messages";

export function Conversation(): ReactNode {
  const { username = "" } = useParams();
  const result = useData(ConversationDocument, { username });
  const other = result.data?.user;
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
        <Messages result={result} of={other.conversationWithViewer} empty={t("Say hello.")} />
        <QuickForm key={other.id} draftName={`message.${other.id}`} prompt={t("Write a message")} send={send} isChat />
      </Screen>
    </div>
  );
}

/** One whose other user is gone. It can still be read. */
export function EndedConversation(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(EndedConversationDocument, { id });
  const conversation = result.data?.node;
  if (conversation?.__typename !== "Conversation") return <Pending result={result} />;
  return (
    <div className="stack conversation">
      <Screen title={nameOf(null)}>
        <Messages result={result} of={conversation} />
      </Screen>
    </div>
  );
}
