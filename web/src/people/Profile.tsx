import type { TypedDocumentNode } from "@apollo/client";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import {
  FollowersDocument,
  FollowingDocument,
  InCommonDocument,
  type PeoplePageFragment,
  ProfileDocument,
  UserCommentsDocument,
  UserPostsDocument,
} from "../api/generated";
import { useSite } from "../api/site";
import { useData } from "../api/useData";
import { PostList } from "../posts/PostCard";
import { Figures } from "../ui/Figures";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Time } from "../ui/Time";
import { Badges } from "./Badges";
import { Follow, PersonRow } from "./Follow";
import { Avatar } from "./Person";
import { PersonMenu } from "./PersonMenu";

type PeopleQuery = TypedDocumentNode<{ user: { people: PeoplePageFragment } | null }, { username: string }>;

const peopleLists: Record<string, PeopleQuery> = { followers: FollowersDocument, following: FollowingDocument, common: InCommonDocument };

export function Profile(): ReactNode {
  const params = useParams();
  const { viewer } = useSite();
  const result = useData(ProfileDocument, { username: params.username ?? "" });
  const user = result.data?.user;
  if (!user) return <Pending result={result} />;
  const { username } = user;
  const isMe = viewer?.user.id === user.id;
  const path = `/user/${username}`;
  const hidden = user.isPrivate && !isMe && !user.isFollowing ? t("Only followers see this.") : undefined;
  const people = peopleLists[params.list ?? ""];
  return (
    <Screen title={user.displayName} aside={<PersonMenu user={user} />}>
      <section className="card stack profile">
        <div className="row wrap">
          <Avatar user={user} />
          {!user.isBlocked && (
            <div className="row end">
              <Link className="button" to={isMe ? "/account/profile" : `/messages/${username}`}>
                {isMe ? t("Edit profile") : t("Message")}
              </Link>
              <Follow user={user} />
            </div>
          )}
        </div>
        <p className="row wrap">
          <span className="muted text">@{username}</span>
          <Badges user={user} />
        </p>
        {user.bio && <p className="text">{user.bio}</p>}
        <Figures of={{ [t("Followers")]: user.followerCount, [t("Following")]: user.followingCount, [t("Likes")]: user.likesReceived }} />
      </section>
      <Tabs
        tabs={{
          [path]: t("Posts"),
          [`${path}/comments`]: t("Comments"),
          [`${path}/followers`]: t("Followers"),
          [`${path}/following`]: t("Following"),
          [`${path}/common`]: !!viewer && !isMe && t("In common"),
        }}
      />
      {people && <People key={username + params.list} query={people} username={username} empty={hidden} />}
      {params.list === "comments" && <UserComments key={username} username={username} />}
      {!params.list && <UserPosts key={username} username={username} empty={hidden} />}
    </Screen>
  );
}

type Props = { username: string; empty?: string };

function UserPosts({ username, empty = t("No posts yet.") }: Props): ReactNode {
  const result = useData(UserPostsDocument, { username }, { keepPlace: true });
  return <PostList result={result} of={result.data?.user?.posts} empty={empty} />;
}

function UserComments({ username }: Props): ReactNode {
  const result = useData(UserCommentsDocument, { username }, { keepPlace: true });
  return (
    <List result={result} of={result.data?.user?.comments} empty={t("No comments yet.")}>
      {({ id, body, createdAt }) => (
        <Link className="lines" to={`/comment/${id}`}>
          <span className="text excerpt">{body}</span>
          <Time at={createdAt} />
        </Link>
      )}
    </List>
  );
}

function People({ query, username, empty = t("Nobody yet.") }: Props & { query: PeopleQuery }): ReactNode {
  const result = useData(query, { username }, { keepPlace: true });
  return (
    <List result={result} of={result.data?.user?.people} empty={empty}>
      {(other) => <PersonRow user={other} />}
    </List>
  );
}
