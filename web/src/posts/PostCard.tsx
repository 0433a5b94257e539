import { Bookmark, MapPin, MessageCircle } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { BookmarkDocument, BookmarksDocument, type PostCardFragment, type PostPageFragment, UnbookmarkDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { refresh } from "../api/refresh";
import type { Loading } from "../api/useData";
import { PacketLink } from "../money/PacketLink";
import { Person } from "../people/Person";
import { Button } from "../ui/Button";
import { compact } from "../ui/format";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Menu } from "../ui/menu";
import { onDemand } from "../ui/onDemand";
import { Time } from "../ui/Time";
import { Body, OutsideLink } from "../writing/Body";
import { Heart } from "./Heart";
import { Reactions } from "./Reactions";

const PostActions = onDemand(() => import("./actions"), "PostActions");

type Props = { post: PostCardFragment; whole?: boolean; title?: ReactNode; body?: ReactNode };

export function PostCard({ post, whole, title = post.title, body = <Body parts={post.bodyParts} /> }: Props): ReactNode {
  const path = `/post/${post.id}`;
  const marks = [post.editedAt && t("edited"), post.visibility === "FOLLOWERS" && t("for followers")].filter(Boolean);
  const detail = (
    <>
      <Time at={post.createdAt} />
      {marks.map((mark) => ` · ${mark}`)}
    </>
  );
  return (
    <article className="card stack">
      <Person user={post.author} absent={t("This site")} detail={detail}>
        <Menu title={t("Post")}>
          <PostActions post={post} />
        </Menu>
      </Person>
      {(post.isPinned || post.isFeatured) && (
        <p className="row">
          {post.isPinned && <span className="tag">{t("Pinned")}</span>}
          {post.isFeatured && <span className="tag">{t("Featured")}</span>}
        </p>
      )}
      {(post.title || post.url) && (
        <h2 className="text">{post.url ? <OutsideLink url={post.url}>{post.title ? title : post.url}</OutsideLink> : title}</h2>
      )}
      {post.bodyParts.length > 0 && (whole ? <p className="text">{body}</p> : <Excerpt path={path}>{body}</Excerpt>)}
      {post.images.length > 0 && <Gallery images={post.images} />}
      {post.redPacket && <PacketLink packet={post.redPacket} />}
      {post.place && (
        <Link className="row muted" to={`/place/${post.place.id}`}>
          <MapPin /> <span className="clip">{post.place.name}</span>
        </Link>
      )}
      <div className="row wrap actions">
        <Heart of={post} />
        <Link className="button quiet" to={path}>
          <MessageCircle />
          <span className="unseen">{t("Comments")}</span> {compact(post.commentCount)}
        </Link>
        <Reactions of={post} />
        <Button
          className="quiet end filled"
          aria-label={t("Bookmark")}
          aria-pressed={post.isBookmarked}
          needsUser
          action={() => toggleBookmark(post)}
        >
          <Bookmark />
        </Button>
      </div>
    </article>
  );
}

/** In the list of bookmarks the post stays for now, so that a slip can be undone. */
async function toggleBookmark({ id, isBookmarked }: PostCardFragment): Promise<void> {
  await mutate(isBookmarked ? UnbookmarkDocument : BookmarkDocument, { id });
  await refresh([BookmarksDocument], () => false);
}

/** It holds links, and so can't be one. */
function Excerpt({ path, children }: { path: string; children: ReactNode }): ReactNode {
  const navigate = useNavigate();
  function open(event: MouseEvent): void {
    if (!(event.target as Element).closest("a") && getSelection()?.isCollapsed) navigate(path);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard has the link to the comments
    <p className="text excerpt" onClick={open}>
      {children}
    </p>
  );
}

function Gallery({ images }: Pick<PostCardFragment, "images">): ReactNode {
  return (
    <div className="gallery">
      {images.map((image, i) => (
        <a key={image.id} href={image.url} target="_blank" rel="noreferrer">
          <img
            src={images.length === 1 ? image.url : image.thumbnailUrl}
            width={image.width}
            height={image.height}
            loading="lazy"
            alt={t("Image {n}", { n: i + 1 })}
          />
        </a>
      ))}
    </div>
  );
}

export function PostList(props: { result: Loading; of: PostPageFragment | undefined; empty: string }): ReactNode {
  return (
    <List className="stack" {...props}>
      {(post) => <PostCard post={post} />}
    </List>
  );
}
