import { type ReactNode, useRef, useState } from "react";
import { useParams } from "react-router";
import { client } from "../api/client";
import { MoreRepliesDocument, type RemarkFragment, type RepliesFragment, ThreadDocument } from "../api/generated";
import { useData } from "../api/useData";
import { Person } from "../people/Person";
import { announce, Button, Form, type Submit, useSignInFirst } from "../ui/forms";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Time } from "../ui/Time";
import { addComment, deleteComment } from "./comment";
import { Heart } from "./Heart";
import { Delete, PostCard } from "./PostCard";

export function Thread(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(ThreadDocument, { id });
  const post = result.data?.post;
  if (!post) return <Pending result={result} />;
  return (
    <Screen title={t("Post")}>
      <PostCard post={post} whole />
      <CommentForm subjectId={id} prompt={t("Write a comment")} />
      <List result={result} of={post.comments} empty={t("No comments yet.")}>
        {(comment) => (
          <>
            <Remark comment={comment} />
            <Replies comment={comment} />
          </>
        )}
      </List>
    </Screen>
  );
}

function Replies({ comment: { id, replies } }: { comment: RepliesFragment }): ReactNode {
  const more = (): Promise<unknown> =>
    client.query({ query: MoreRepliesDocument, variables: { id, afterReply: replies.pageInfo.endCursor }, fetchPolicy: "network-only" });
  return (
    <div className="replies">
      {replies.edges.map(({ node }) => (
        <Remark key={node.id} comment={node} />
      ))}
      {replies.pageInfo.hasNextPage && <Button action={more}>{t("More replies")}</Button>}
    </div>
  );
}

function Remark({ comment }: { comment: RemarkFragment }): ReactNode {
  const [replying, setReplying] = useState(false);
  const replyButton = useRef<HTMLButtonElement>(null);
  function replied(): void {
    setReplying(false);
    replyButton.current?.focus();
  }
  if (comment.isDeleted) return <p className="muted">{t("This comment was deleted.")}</p>;
  return (
    <div className="remark">
      <Person user={comment.author} detail={<Time at={comment.createdAt} />} />
      <p className="text">
        {comment.replyTo && <span className="muted">@{comment.replyTo.displayName} </span>}
        {comment.body}
      </p>
      <div className="row actions">
        <Heart of={comment} />
        <button ref={replyButton} type="button" className="quiet" aria-expanded={replying} onClick={() => setReplying(!replying)}>
          {t("Reply")}
        </button>
        <Delete of={comment} action={() => deleteComment(comment.id)} />
      </div>
      {replying && <CommentForm subjectId={comment.id} prompt={t("Write a reply")} done={replied} />}
    </div>
  );
}

function CommentForm({ subjectId, prompt, done }: { subjectId: string; prompt: string; done?: () => void }): ReactNode {
  const signInFirst = useSignInFirst();
  const submit: Submit = async (field, idempotencyKey) => {
    await addComment(subjectId, field("body"), idempotencyKey);
    announce(t("Posted."));
    done?.();
  };
  if (signInFirst) {
    return (
      <button type="button" onClick={signInFirst}>
        {t("Sign in to comment")}
      </button>
    );
  }
  return (
    <Form className="inline" submit={submit} label={t("Send")}>
      <textarea name="body" rows={1} aria-label={prompt} placeholder={prompt} required />
    </Form>
  );
}
