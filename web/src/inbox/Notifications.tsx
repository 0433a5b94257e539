import type { ReactNode } from "react";
import { Link } from "react-router";
import { MarkNotificationsReadDocument, type NoticeFragment, NotificationsDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Avatar, nameOf } from "../people/Person";
import { Button } from "../ui/Button";
import { List } from "../ui/List";
import { type Phrase, t } from "../ui/language";
import lantern from "../ui/lantern.svg";
import { Screen } from "../ui/Screen";
import { Time } from "../ui/Time";

const markRead = (ids: string[] | null): Promise<unknown> => mutate(MarkNotificationsReadDocument, { ids }, [NotificationsDocument]);

export function Notifications(): ReactNode {
  const result = useData(NotificationsDocument, {});
  const viewer = result.data?.viewer;
  const markAll = !!viewer?.unreadNotificationCount && <Button action={() => markRead(null)}>{t("Mark all read")}</Button>;
  return (
    <Screen title={t("Notifications")} aside={markAll}>
      <List result={result} of={viewer?.notifications} empty={t("Likes, comments and follows will be here.")}>
        {(notice) => <Notice notice={notice} />}
      </List>
    </Screen>
  );
}

function Notice({ notice }: { notice: NoticeFragment }): ReactNode {
  const [first] = notice.actors;
  const who = notice.actorCount > 1 ? t("{name} and {n} more", { name: nameOf(first), n: notice.actorCount - 1 }) : nameOf(first);
  const [path, quote] = target(notice);
  return (
    <Link className="row" to={path} onClick={() => notice.isRead || markRead([notice.id]).catch(() => {})}>
      {first ? <Avatar user={first} /> : <img className="avatar" src={lantern} alt="" />}
      <span className="grow lines">
        <span className="text">{t(sentence(notice), { who })}</span>
        {notice.reason ? <span className="muted text">{notice.reason}</span> : <span className="muted clip">{quote}</span>}
        <Time at={notice.updatedAt} />
      </span>
      {!notice.isRead && <span className="dot" role="img" aria-label={t("Unread")} />}
    </Link>
  );
}

function sentence({ kind, subject }: NoticeFragment): Phrase {
  const onPost = subject?.__typename === "Post";
  const sentences: Record<typeof kind, Phrase> = {
    LIKE: onPost ? "{who} liked your post" : "{who} liked your comment",
    COMMENT: onPost ? "{who} commented" : "{who} replied to you",
    FOLLOW: onPost ? "{who} followed your post" : "{who} followed you",
    REACTION: onPost ? "{who} reacted to your post" : "{who} reacted to your comment",
    MENTION: "{who} mentioned you",
    FOLLOW_REQUESTED: "{who} asked to follow you",
    FOLLOW_APPROVED: "{who} let you follow them",
    CONTENT_REMOVED: "A moderator removed something of yours",
    RED_PACKET_RECEIVED: "{who} sent you a red packet",
    RED_PACKET_CLAIMED: "{who} opened your red packet",
    RED_PACKET_REFUNDED: "What was left of your red packet is back in your wallet",
  };
  return sentences[kind] ?? "Notifications"; // an enum may gain values
}

function target({ kind, subject, latestComment, actors: [actor] }: NoticeFragment): [path: string, quote?: string] {
  if (latestComment) return [`/comment/${latestComment.id}`, latestComment.body];
  if (kind === "FOLLOW_REQUESTED") return ["/account/privacy"];
  switch (subject?.__typename) {
    case "Post":
      return [`/post/${subject.id}`, subject.body];
    case "Comment":
      return [`/comment/${subject.id}`, subject.body];
    case "RedPacket":
      return [`/packet/${subject.id}`, subject.greeting];
    default:
      return [actor ? `/user/${actor.username}` : "/notifications"];
  }
}
