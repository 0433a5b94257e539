import type { ReactNode } from "react";
import { Link, Outlet } from "react-router";
import { FeaturedDocument, FeedDocument, type PostOrder, PostsDocument } from "../api/generated";
import { useSite } from "../api/site";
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

export function Featured(): ReactNode {
  const result = useData(FeaturedDocument, {}, { keepPlace: true });
  return <PostList result={result} of={result.data?.featuredPosts} empty={t("No posts yet.")} />;
}

export function Home(): ReactNode {
  const { viewer, site } = useSite();
  const join = (
    <Link className="button primary" to={site.isRegistrationOpen ? "/register" : "/sign-in"}>
      {site.isRegistrationOpen ? t("Join") : t("Sign in")}
    </Link>
  );
  return (
    <Screen title={t("Home")} aside={!viewer && join}>
      <Composer />
      <Tabs tabs={{ "/": !!viewer && t("Feed"), "/newest": t("Newest"), "/hot": t("Hot"), "/featured": t("Featured") }} />
      <Outlet />
    </Screen>
  );
}
