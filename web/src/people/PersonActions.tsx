import { Ban, UserMinus, Volume2, VolumeX } from "lucide-react";
import type { ReactNode } from "react";
import { ProfileDocument } from "../api/generated";
import { useRights, useViewer } from "../api/site";
import { useData } from "../api/useData";
import { t } from "../ui/language";
import { Action } from "../ui/menu";
import { onDemand } from "../ui/onDemand";
import { Pending } from "../ui/states";
import { Report } from "./Report";
import { removeFollower, setBlocked, setMuted } from "./relations";

const UserSanctions = onDemand(() => import("../moderation/UserSanctions"), "UserSanctions");

/** A menu's items about someone else. `inFull` adds those that belong on a profile, and not under a post. */
export function PersonActions({ username, inFull }: { username: string; inFull?: boolean }): ReactNode {
  const result = useData(ProfileDocument, { username });
  const me = useViewer().user;
  const { isModerator } = useRights();
  const user = result.data?.user;
  if (!user) return <Pending result={result} />;
  const name = `@${user.username}`;
  return (
    <>
      <Action
        icon={user.isMuted ? Volume2 : VolumeX}
        label={user.isMuted ? t("Unmute {name}", { name }) : t("Mute {name}", { name })}
        action={() => setMuted(user, !user.isMuted)}
      />
      <Action
        icon={Ban}
        label={user.isBlocked ? t("Unblock {name}", { name }) : t("Block {name}", { name })}
        asks={user.isBlocked ? undefined : t("You will stop following, seeing and writing to each other. Go on?")}
        action={() => setBlocked(user, !user.isBlocked)}
      />
      {inFull && user.isFollower && (
        <Action icon={UserMinus} label={t("Remove this follower")} action={() => removeFollower(me.id, user)} />
      )}
      {inFull && <Report id={user.id} />}
      {isModerator && <UserSanctions user={user} />}
    </>
  );
}
