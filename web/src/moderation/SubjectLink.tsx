import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "../ui/language";

/** Leads to a post or a comment, and shows nothing for any other subject. */
export function SubjectLink({ of }: { of: { __typename: string; id: string } | null }): ReactNode {
  if (of?.__typename !== "Post" && of?.__typename !== "Comment") return null;
  return (
    <Link className="link" to={`/${of.__typename.toLowerCase()}/${of.id}`}>
      {of.__typename === "Post" ? t("See the post") : t("See the comment")}
    </Link>
  );
}
