import type { ReactNode } from "react";
import { useParams } from "react-router";
import { FeedDocument, FollowDocument, TagDocument, UnfollowDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { PostList } from "../posts/PostCard";
import { Button } from "../ui/Button";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";

export function Tag(): ReactNode {
  const { name = "" } = useParams();
  const result = useData(TagDocument, { name }, { keepPlace: true });
  const tag = result.data?.tag;
  if (!tag) return <Pending result={result} />;
  const toggle = (): Promise<unknown> => mutate(tag.isFollowing ? UnfollowDocument : FollowDocument, { id: tag.id }, [FeedDocument]);
  const follow = (
    <Button className={tag.isFollowing ? "" : "primary"} needsUser action={toggle}>
      {tag.isFollowing ? t("Unfollow") : t("Follow")}
    </Button>
  );
  return (
    <Screen title={`#${tag.name}`} aside={follow}>
      <p className="muted">{t("Followers: {n}", { n: tag.followerCount })}</p>
      <PostList result={result} of={tag.posts} empty={t("No posts yet.")} />
    </Screen>
  );
}
