import type { ReactNode } from "react";
import { Link } from "react-router";
import { ConversationsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { Avatar, nameOf } from "../people/Person";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Time } from "../ui/Time";

export function Conversations(): ReactNode {
  const result = useData(ConversationsDocument, {});
  return (
    <Screen title={t("Messages")}>
      <List result={result} of={result.data?.viewer?.conversations} empty={t("To write to someone, open their profile.")}>
        {({ id, other, lastMessage, unreadCount }) => (
          <Link className="row" to={other ? `/messages/${other.username}` : `/messages/ended/${id}`}>
            <Avatar user={other} />
            <span className="grow lines">
              <b className="clip">{nameOf(other)}</b>
              <span className="muted clip">{lastMessage?.body}</span>
            </span>
            {lastMessage && <Time at={lastMessage.createdAt} />}
            {unreadCount > 0 && <b className="badge">{unreadCount}</b>}
          </Link>
        )}
      </List>
    </Screen>
  );
}
