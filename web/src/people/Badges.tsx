import type { ReactNode } from "react";
import type { Role, StandingFragment } from "../api/generated";
import { dateTime } from "../ui/format";
import { t } from "../ui/language";

export const roles: Record<Role, string> = { MEMBER: t("Member"), MODERATOR: t("Moderator"), ADMIN: t("Admin") };

/** How a user stands to the site and to the viewer. */
export function Badges({ user }: { user: StandingFragment }): ReactNode {
  const badges = [
    user.role !== "MEMBER" && roles[user.role],
    user.isPrivate && t("Private"),
    user.isSuspended && (user.suspendedUntil ? t("Suspended until {time}", { time: dateTime(user.suspendedUntil) }) : t("Suspended")),
    user.isFollower && (user.isMutual ? t("Mutual") : t("Follows you")),
    user.isBlocked && t("Blocked"),
    user.isMuted && t("Muted"),
  ];
  return badges.map(
    (badge) =>
      badge && (
        <span key={badge} className="tag">
          {badge}
        </span>
      ),
  );
}
