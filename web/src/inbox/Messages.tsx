import { type ReactNode, useEffect } from "react";
import { type ExchangeFragment, MarkConversationReadDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useViewer } from "../api/site";
import type { Loading } from "../api/useData";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Menu } from "../ui/menu";
import { onDemand } from "../ui/onDemand";
import { Time } from "../ui/Time";
import { useAttention } from "../ui/useAttention";
import { Body } from "../writing/Body";

const MessageActions = onDemand(() => import("./MessageActions"), "MessageActions");

const none = { edges: [], pageInfo: { hasNextPage: false, endCursor: null } };

type Props = { result: Loading; of: ExchangeFragment | null; empty?: string };

/** A conversation's messages, which are marked read while someone looks at them. */
export function Messages({ result, of, empty }: Props): ReactNode {
  const { id, unreadCount, messages = none } = of ?? {};
  const myId = useViewer().user.id;
  const upToMessageId = messages.edges[0]?.node.id;
  const isReading = useAttention();
  useEffect(() => {
    if (!isReading || !id || !unreadCount || !upToMessageId) return;
    mutate(MarkConversationReadDocument, { input: { id, upToMessageId } }).catch(() => {}); // after a failure they just stay unread
  }, [isReading, id, unreadCount, upToMessageId]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="card chat" role="log" aria-label={t("Messages")} tabIndex={0}>
      <List result={result} of={messages} className="" empty={empty}>
        {(message) => (
          <div className={message.sender?.id === myId ? "bubble mine" : "bubble"}>
            <p className="text">
              {message.bodyParts.length > 0 ? <Body parts={message.bodyParts} /> : <i>{t("Erased with its sender's account")}</i>}
            </p>
            <div className="row">
              <Time at={message.createdAt} />
              <Menu title={t("This message")}>
                <MessageActions id={message.id} isTheirs={message.sender?.id !== myId} />
              </Menu>
            </div>
          </div>
        )}
      </List>
    </div>
  );
}
