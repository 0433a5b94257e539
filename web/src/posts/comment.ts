// Changes go into the cache, since fetching a thread again would cut it down to its first pages.
import type { Reference } from "@apollo/client";
import { cache } from "../api/cache";
import { CreateCommentDocument, DeleteCommentDocument } from "../api/generated";
import { mutate } from "../api/mutate";

type Lists = Record<string, { edges: { node: Reference }[] }>;

/** Until the pages before it are loaded, the new comment stands after those that are. */
export async function addComment(subjectId: string, body: string, idempotencyKey: string): Promise<void> {
  const { comment } = await mutate(CreateCommentDocument, { input: { subjectId, body, idempotencyKey } });
  if (!comment) return;
  const edge = { __typename: "CommentEdge", cursor: "", node: { __ref: `Comment:${comment.id}` } };
  cache.modify<Lists>({
    id: comment.parent ? `Comment:${comment.parent.id}` : `Post:${subjectId}`,
    fields: {
      [comment.parent ? "replies" : "comments"]: (list) => ({
        ...list,
        edges: [...("edges" in list ? list.edges : []).filter(({ node }) => node.__ref !== edge.node.__ref), edge],
      }),
    },
  });
}

export async function deleteComment(id: string): Promise<void> {
  const { deletedId } = await mutate(DeleteCommentDocument, { id });
  if (deletedId) cache.evict({ id: `Comment:${deletedId}` });
}
