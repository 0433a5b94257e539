import type { ReactNode } from "react";
import { dropEdge } from "../api/edges";
import {
  ApproveFollowerDocument,
  BlockedUsersDocument,
  FollowersDocument,
  FollowRequestsDocument,
  MutedUsersDocument,
  type PeoplePageFragment,
  type PersonFragment,
  RemoveFollowerDocument,
  UpdateProfileDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { useViewer } from "../api/site";
import { type Loading, useData } from "../api/useData";
import { Person } from "../people/Person";
import { setBlocked, setMuted } from "../people/relations";
import { Button } from "../ui/Button";
import { List } from "../ui/List";
import { t } from "../ui/language";

/** Returns what takes a user out of one of the viewer's lists. */
function useDrop(list: string): (userId: string) => void {
  const { id } = useViewer();
  return (userId) => dropEdge(`Viewer:${id}`, list, `User:${userId}`);
}

export function Privacy(): ReactNode {
  const { isPrivate } = useViewer().user;
  return (
    <>
      <section className="card stack">
        <h2 aria-live="polite">{isPrivate ? t("Your account is private") : t("Your account is public")}</h2>
        <p>{t("A private account approves its followers, and only they see its posts and whom it follows.")}</p>
        <Button
          asks={isPrivate ? t("Everyone will see your public posts, and all who have asked will follow you. Go on?") : undefined}
          action={() => mutate(UpdateProfileDocument, { input: { isPrivate: !isPrivate } })}
        >
          {isPrivate ? t("Make it public") : t("Make it private")}
        </Button>
      </section>
      {isPrivate && <Requests />}
    </>
  );
}

function Requests(): ReactNode {
  const result = useData(FollowRequestsDocument, {});
  const drop = useDrop("followRequests");
  return (
    <>
      <h2>{t("Requests to follow you")}</h2>
      <List result={result} of={result.data?.viewer?.followRequests} empty={t("Nobody is waiting.")}>
        {(user) => (
          <Person user={user} detail={`@${user.username}`}>
            <Button
              className="primary"
              action={() => mutate(ApproveFollowerDocument, { id: user.id }, [FollowersDocument]).then(() => drop(user.id))}
            >
              {t("Approve")}
            </Button>
            <Button action={() => mutate(RemoveFollowerDocument, { id: user.id }).then(() => drop(user.id))}>{t("Refuse")}</Button>
          </Person>
        )}
      </List>
    </>
  );
}

export function Blocked(): ReactNode {
  const result = useData(BlockedUsersDocument, {});
  return <Avoided result={result} list="blockedUsers" empty={t("You have blocked nobody.")} undo={t("Unblock")} set={setBlocked} />;
}

export function Muted(): ReactNode {
  const result = useData(MutedUsersDocument, {});
  return <Avoided result={result} list="mutedUsers" empty={t("You have muted nobody.")} undo={t("Unmute")} set={setMuted} />;
}

type AvoidedProps<L extends string> = {
  result: Loading & { data?: { viewer: Record<NoInfer<L>, PeoplePageFragment> | null } };
  list: L;
  empty: string;
  undo: string;
  set: (user: PersonFragment, on: boolean) => Promise<void>;
};

/** One of the viewer's lists of people, each with a button that takes them off it. */
function Avoided<L extends string>({ result, list, empty, undo, set }: AvoidedProps<L>): ReactNode {
  const drop = useDrop(list);
  return (
    <List result={result} of={result.data?.viewer?.[list]} empty={empty}>
      {(user) => (
        <Person user={user} detail={`@${user.username}`}>
          <Button action={() => set(user, false).then(() => drop(user.id))}>{undo}</Button>
        </Person>
      )}
    </List>
  );
}
