import type { ReactNode } from "react";
import { FollowDocument, type PersonRowFragment, UnfollowDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import { Button } from "../ui/forms";
import { t } from "../ui/language";
import { Person } from "./Person";

export function Follow({ user }: { user: PersonRowFragment }): ReactNode {
  if (useSite().viewer?.user.id === user.id) return null;
  const [offer, document] = user.isFollowing
    ? [t("Unfollow"), UnfollowDocument]
    : [user.isFollower ? t("Follow back") : t("Follow"), FollowDocument];
  return (
    <Button className={user.isFollowing ? "" : "primary"} needsUser action={() => mutate(document, { id: user.id })}>
      {offer}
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
