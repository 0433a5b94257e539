import type { ReactNode } from "react";
import { useParams } from "react-router";
import { BookmarksDocument, FollowedPostsDocument, LikedPostsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { PostList } from "./PostCard";

const others: Record<string, typeof BookmarksDocument> = { liked: LikedPostsDocument, followed: FollowedPostsDocument };

export function Saved(): ReactNode {
  const { list = "" } = useParams();
  return (
    <Screen title={t("Bookmarks")}>
      <Tabs tabs={{ "/saved": t("Bookmarked"), "/saved/liked": t("Liked"), "/saved/followed": t("Followed") }} />
      <SavedList key={list} query={others[list] ?? BookmarksDocument} />
    </Screen>
  );
}

function SavedList({ query }: { query: typeof BookmarksDocument }): ReactNode {
  const result = useData(query, {}, { keepPlace: query === BookmarksDocument });
  return <PostList result={result} of={result.data?.viewer?.list} empty={t("No posts yet.")} />;
}
