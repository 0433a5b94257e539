import { type ReactNode, useEffect } from "react";
import { Link, useParams } from "react-router";
import { client } from "../api/client";
import { CommentInContextDocument, type CommentOrder, CommentsDocument, CountViewDocument, ThreadDocument } from "../api/generated";
import { useData } from "../api/useData";
import { Choice } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { NotFound, Pending } from "../ui/states";
import { useSearchChoice } from "../ui/useSearchChoice";
import { CommentForm, TopComment } from "./Comment";
import { PostCard } from "./PostCard";

const orders: Record<CommentOrder, string> = { OLDEST: t("Oldest first"), NEWEST: t("Newest first"), MOST_LIKED: t("Most liked") };

/** Opening a post is one view, however often it is fetched meanwhile. */
function useView(id: string | undefined): void {
  useEffect(() => {
    // After a failure it just goes uncounted.
    if (id) client.query({ query: CountViewDocument, variables: { id }, fetchPolicy: "no-cache" }).catch(() => {});
  }, [id]);
}

export function Thread(): ReactNode {
  const { id = "" } = useParams();
  const [order, setOrder] = useSearchChoice("order", orders, "OLDEST");
  const result = useData(ThreadDocument, { id });
  const [post] = result.data?.nodes ?? [];
  useView(id);
  if (post?.__typename !== "Post") return <Pending result={result} />;
  return (
    <Screen title={t("Post")}>
      <PostCard post={post} whole />
      <CommentForm key={id} subjectId={id} prompt={t("Write a comment")} />
      <div className="row">
        <h2 className="grow">{t("Comments")}</h2>
        <Choice compact label={t("Order")} options={orders} value={order} onValue={setOrder} />
      </div>
      <Comments key={id + order} id={id} order={order} />
    </Screen>
  );
}

function Comments(variables: { id: string; order: CommentOrder }): ReactNode {
  const result = useData(CommentsDocument, variables, { keepPlace: true });
  const [post] = result.data?.nodes ?? [];
  return (
    <List result={result} of={post?.__typename === "Post" ? post.comments : null} empty={t("No comments yet.")}>
      {(comment) => <TopComment comment={comment} />}
    </List>
  );
}

/** One comment under its post, however far down the thread it stands. */
export function CommentInContext(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(CommentInContextDocument, { id });
  const [found] = result.data?.nodes ?? [];
  const comment = found?.__typename === "Comment" ? found : undefined;
  useView(comment?.post?.id);
  if (!comment) return <Pending result={result} />;
  if (!comment.post) return <NotFound />;
  return (
    <Screen title={t("Post")}>
      <PostCard post={comment.post} />
      <div className="card">
        <TopComment key={id} comment={comment.parent ?? comment} target={comment} />
      </div>
      <Link className="button" to={`/post/${comment.post.id}`}>
        {t("All comments")}
      </Link>
    </Screen>
  );
}
