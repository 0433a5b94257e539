// Following, blocking and muting, each with the lists that it changes.
import type { Reference } from "@apollo/client";
import { cache } from "../api/cache";
import { dropEdge } from "../api/edges";
import {
  BlockDocument,
  BookmarksDocument,
  CommentInContextDocument,
  CommentsDocument,
  FeaturedDocument,
  FeedDocument,
  FollowDocument,
  FollowersDocument,
  FollowingDocument,
  InCommonDocument,
  MuteDocument,
  type PersonFragment,
  PostsDocument,
  RemoveFollowerDocument,
  ReviewsDocument,
  SearchDocument,
  TagDocument,
  ThreadDocument,
  UnblockDocument,
  UnfollowDocument,
  UnmuteDocument,
  UserCommentsDocument,
  UserPostsDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { refresh } from "../api/refresh";

const lists = [
  BookmarksDocument,
  CommentsDocument,
  FeaturedDocument,
  FeedDocument,
  FollowersDocument,
  FollowingDocument,
  InCommonDocument,
  PostsDocument,
  ReviewsDocument,
  SearchDocument,
  TagDocument,
  UserCommentsDocument,
  UserPostsDocument,
];

/** Of the lists on the screen only the user's own are fetched now. The reader keeps their place in any other. */
function refreshLists(user: PersonFragment): Promise<void> {
  return refresh(lists, ({ username }) => username === user.username);
}

/** Takes what a user wrote out of the cache, and so out of the lists on the screen. */
export function forgetWriting(user: PersonFragment, types: string[]): Promise<void> {
  for (const [id, object] of Object.entries(cache.extract())) {
    const author = object?.author as Reference | null | undefined;
    if (author?.__ref === `User:${user.id}` && types.includes(object?.__typename ?? "")) cache.evict({ id });
  }
  return refreshLists(user);
}

export async function setFollowing(user: PersonFragment, on: boolean): Promise<void> {
  const { follower } = await mutate(on ? FollowDocument : UnfollowDocument, { id: user.id }, [InCommonDocument]);
  if (!on) dropEdge(`User:${follower?.id}`, "following", `User:${user.id}`);
  await refreshLists(user);
}

export async function removeFollower(ownId: string, user: PersonFragment): Promise<void> {
  await mutate(RemoveFollowerDocument, { id: user.id });
  dropEdge(`User:${ownId}`, "followers", `User:${user.id}`);
  await refreshLists(user);
}

export async function setBlocked(user: PersonFragment, on: boolean): Promise<void> {
  await mutate(on ? BlockDocument : UnblockDocument, { id: user.id });
  await forgetWriting(user, on ? ["Post", "Comment"] : []);
}

export async function setMuted(user: PersonFragment, on: boolean): Promise<void> {
  await mutate(on ? MuteDocument : UnmuteDocument, { id: user.id });
  await forgetWriting(user, on ? ["Post"] : []);
  await refresh([ThreadDocument, CommentInContextDocument, BookmarksDocument]); // a mute hides nothing from these
}
