import { type ReactNode, useRef, useState } from "react";
import { client } from "../api/client";
import { addEdge } from "../api/edges";
import {
  CreateCommentDocument,
  MoreRepliesDocument,
  type RemarkFragment,
  type TopCommentFragment,
  UserCommentsDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { Person } from "../people/Person";
import { Button, useSignInFirst } from "../ui/Button";
import { useDraft } from "../ui/drafts";
import { t } from "../ui/language";
import { Menu } from "../ui/menu";
import { announce } from "../ui/notices";
import { onDemand } from "../ui/onDemand";
import { Time } from "../ui/Time";
import { Body } from "../writing/Body";
import { QuickForm } from "../writing/QuickForm";
import { Heart } from "./Heart";
import { Reactions } from "./Reactions";

const CommentActions = onDemand(() => import("./actions"), "CommentActions");

const draftName = (subjectId: string): string => `comment.${subjectId}`;

/** A comment and its replies. The target gets the focus, and is shown even if its page has not been loaded. */
export function TopComment({ comment, target }: { comment: TopCommentFragment; target?: RemarkFragment }): ReactNode {
  const { id, replies } = comment;
  const shown: RemarkFragment[] = replies.edges.map(({ node }) => node);
  if (target && ![comment, ...shown].some((other) => other.id === target.id)) {
    const next = shown.findIndex(({ createdAt }) => Date.parse(createdAt) > Date.parse(target.createdAt));
    shown.splice(next < 0 ? shown.length : next, 0, target);
  }
  const more = (): Promise<unknown> =>
    client.query({ query: MoreRepliesDocument, variables: { id, after: replies.pageInfo.endCursor }, fetchPolicy: "network-only" });
  return (
    <>
      <Remark comment={comment} isTarget={id === target?.id} />
      <div className="replies">
        {shown.map((reply) => (
          <Remark key={reply.id} comment={reply} isTarget={reply.id === target?.id} />
        ))}
        {replies.pageInfo.hasNextPage && <Button action={more}>{t("More replies")}</Button>}
      </div>
    </>
  );
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}

function Remark({ comment, isTarget }: { comment: RemarkFragment; isTarget: boolean }): ReactNode {
  const hasDraft = !!useDraft(draftName(comment.id)).value;
  const [form, setForm] = useState<"closed" | "opened" | "restored">(hasDraft ? "restored" : "closed");
  const replyButton = useRef<HTMLButtonElement>(null);
  const isReplying = form !== "closed";
  function replied(): void {
    setForm("closed");
    replyButton.current?.focus();
  }
  if (comment.isDeleted) return <p className="muted">{t("This comment was deleted.")}</p>;
  const detail = (
    <>
      <Time at={comment.createdAt} />
      {comment.editedAt && ` · ${t("edited")}`}
    </>
  );
  return (
    <div className={isTarget ? "remark target" : "remark"} ref={isTarget ? takeFocus : undefined} tabIndex={isTarget ? -1 : undefined}>
      <Person user={comment.author} detail={detail}>
        <Menu title={t("Comment")}>
          <CommentActions comment={comment} />
        </Menu>
      </Person>
      <p className="text">
        {comment.replyTo && <bdi className="muted">@{comment.replyTo.displayName} </bdi>}
        <Body parts={comment.bodyParts} />
      </p>
      <div className="row wrap actions">
        <Heart of={comment} />
        <button
          ref={replyButton}
          type="button"
          className="quiet"
          aria-expanded={isReplying}
          onClick={() => setForm(isReplying ? "closed" : "opened")}
        >
          {t("Reply")}
        </button>
        <Reactions of={comment} />
      </div>
      {isReplying && <CommentForm subjectId={comment.id} prompt={t("Write a reply")} autoFocus={form === "opened"} onEmptied={replied} />}
    </div>
  );
}

type FormProps = { subjectId: string; prompt: string; autoFocus?: boolean; onEmptied?: () => void };

export function CommentForm({ subjectId, ...props }: FormProps): ReactNode {
  const signInFirst = useSignInFirst();
  async function send(body: string, idempotencyKey: string): Promise<void> {
    const { comment } = await mutate(CreateCommentDocument, { input: { subjectId, body, idempotencyKey } }, [UserCommentsDocument]);
    const node = `Comment:${comment?.id}`;
    if (comment?.parent) addEdge(`Comment:${comment.parent.id}`, "replies", node, () => true);
    else addEdge(`Post:${subjectId}`, "comments", node, (list) => list.includes("OLDEST"));
    announce(t("Posted."));
  }
  if (!signInFirst) return <QuickForm draftName={draftName(subjectId)} send={send} {...props} />;
  return (
    <button type="button" onClick={signInFirst}>
      {t("Sign in to comment")}
    </button>
  );
}
