import type { ReactNode } from "react";
import type { PersonRowFragment } from "../api/generated";
import { useSite } from "../api/site";
import { Button } from "../ui/Button";
import { t } from "../ui/language";
import { Person } from "./Person";
import { setFollowing } from "./relations";

function offer(user: PersonRowFragment): string {
  if (user.isRequested) return t("Requested");
  if (user.isFollowing) return t("Unfollow");
  return user.isFollower ? t("Follow back") : t("Follow");
}

export function Follow({ user }: { user: PersonRowFragment }): ReactNode {
  if (useSite().viewer?.user.id === user.id) return null;
  const isOn = user.isFollowing || user.isRequested;
  return (
    <Button className={isOn ? "" : "primary"} needsUser action={() => setFollowing(user, !isOn)}>
      {offer(user)}
    </Button>
  );
}

export function PersonRow({ user }: { user: PersonRowFragment }): ReactNode {
  return (
    <Person user={user} detail={user.bio || `@${user.username}`}>
      <Follow user={user} />
    </Person>
  );
}
