import type { ReactNode } from "react";
import { Link, Outlet } from "react-router";
import { FeedDocument, type PostOrder, PostsDocument } from "../api/generated";
import { token } from "../api/session";
import { useData } from "../api/useData";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Composer } from "./Composer";
import { PostList } from "./PostCard";

export function Feed(): ReactNode {
  const result = useData(FeedDocument, {}, { keepPlace: true });
  return <PostList result={result} of={result.data?.viewer?.feed} empty={t("Follow someone, and their posts will be here.")} />;
}

export function Posts({ order }: { order: PostOrder }): ReactNode {
  const result = useData(PostsDocument, { order }, { keepPlace: true });
  return <PostList result={result} of={result.data?.posts} empty={t("No posts yet.")} />;
}

export function Home(): ReactNode {
  const join = (
    <Link className="button primary" to="/register">
      {t("Join")}
    </Link>
  );
  return (
    <Screen title={t("Home")} aside={!token && join}>
      <Composer />
      <Tabs tabs={{ "/": !!token && t("Feed"), "/newest": t("Newest"), "/hot": t("Hot") }} />
      <Outlet />
    </Screen>
  );
}
