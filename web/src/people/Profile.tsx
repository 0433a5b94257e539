import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { ProfileDocument, ProfileListDocument } from "../api/generated";
import { useSite } from "../api/site";
import { useData } from "../api/useData";
import { PostList } from "../posts/PostCard";
import { Figures } from "../ui/Figures";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Follow, PersonRow } from "./Follow";
import { Avatar } from "./Person";

export function Profile(): ReactNode {
  const { username = "", list = "posts" } = useParams();
  const { viewer } = useSite();
  const result = useData(ProfileDocument, { username });
  const user = result.data?.user;
  if (!user) return <Pending result={result} />;
  const isMe = viewer?.user.id === user.id;
  const path = `/user/${username}`;
  return (
    <Screen title={user.displayName}>
      <section className="card stack profile">
        <div className="row">
          <Avatar user={user} />
          <Link className="button end" to={isMe ? "/profile" : `/messages/${user.username}`}>
            {isMe ? t("Edit profile") : t("Message")}
          </Link>
          <Follow user={user} />
        </div>
        <p className="row">
          <span className="muted">@{user.username}</span>
          {user.isFollower && <span className="tag">{user.isMutual ? t("Mutual") : t("Follows you")}</span>}
        </p>
        {user.bio && <p className="text">{user.bio}</p>}
        <Figures of={{ [t("Followers")]: user.followerCount, [t("Following")]: user.followingCount, [t("Likes")]: user.likesReceived }} />
      </section>
      <Tabs
        tabs={{
          [path]: t("Posts"),
          [`${path}/followers`]: t("Followers"),
          [`${path}/following`]: t("Following"),
          [`${path}/common`]: !!viewer && !isMe && t("In common"),
        }}
      />
      <ProfileList key={`${username}/${list}`} username={username} list={list} />
    </Screen>
  );
}

function ProfileList({ username, list }: { username: string; list: string }): ReactNode {
  const shown = { posts: list === "posts", followers: list === "followers", following: list === "following", common: list === "common" };
  const result = useData(ProfileListDocument, { username, ...shown }, { keepPlace: true });
  const user = result.data?.user;
  if (shown.posts) return <PostList result={result} of={user?.posts} empty={t("No posts yet.")} />;
  return (
    <List result={result} of={user?.followers ?? user?.following ?? user?.commonFollowing} empty={t("Nobody yet.")}>
      {(other) => <PersonRow user={other} />}
    </List>
  );
}
