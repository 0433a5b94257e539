import type { ReactNode } from "react";
import { Link } from "react-router";
import { type ModerationAction, ModerationLogDocument, type Role } from "../api/generated";
import { useData } from "../api/useData";
import { roles } from "../people/Badges";
import { Person } from "../people/Person";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Time } from "../ui/Time";
import { SubjectLink } from "./SubjectLink";

const actions: Record<ModerationAction, string> = {
  PIN_POST: t("Pinned a post"),
  UNPIN_POST: t("Unpinned a post"),
  FEATURE_POST: t("Featured a post"),
  UNFEATURE_POST: t("Stopped featuring a post"),
  REMOVE_POST: t("Removed a post"),
  REMOVE_COMMENT: t("Removed a comment"),
  REMOVE_ALL_CONTENT: t("Removed all posts and comments"),
  SUSPEND_USER: t("Suspended an account"),
  UNSUSPEND_USER: t("Lifted a suspension"),
  SET_ROLE: t("Set a role"),
  ADD_SENSITIVE_WORDS: t("Added words"),
  REMOVE_SENSITIVE_WORDS: t("Removed words"),
  CLEAR_PROFILE: t("Cleared a profile"),
  DELETE_ACCOUNT: t("Deleted an account"),
  UPHOLD_REPORT: t("Upheld a report"),
  DISMISS_REPORT: t("Dismissed a report"),
};

export function Log(): ReactNode {
  const result = useData(ModerationLogDocument, {});
  return (
    <List result={result} of={result.data?.moderationLog} empty={t("The list is empty.")}>
      {({ action, actor, user, subject, detail, removedText, createdAt }) => (
        <div className="stack">
          <Person user={actor} absent={t("This site")} detail={<Time at={createdAt} />} />
          <p className="row wrap text">
            <b>{actions[action] ?? action}</b>
            {user && (
              <Link className="link" to={`/user/${user.username}`}>
                @{user.username}
              </Link>
            )}
            {detail && <span className="muted">{(action === "SET_ROLE" && roles[detail.toUpperCase() as Role]) || detail}</span>}
            <SubjectLink of={subject} />
          </p>
          {removedText && <blockquote className="text">{removedText}</blockquote>}
        </div>
      )}
    </List>
  );
}
