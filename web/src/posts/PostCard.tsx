import { MapPin, MessageCircle, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { cache } from "../api/cache";
import { DeletePostDocument, type PostCardFragment, type PostPageFragment } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import type { Loading } from "../api/useData";
import { PacketLink } from "../money/PacketLink";
import { Person } from "../people/Person";
import { compact } from "../ui/format";
import { Button } from "../ui/forms";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Time } from "../ui/Time";
import { Heart } from "./Heart";

type Props = { post: PostCardFragment; whole?: boolean; title?: ReactNode; body?: ReactNode };

export function PostCard({ post, whole, title = post.title, body = post.body }: Props): ReactNode {
  return (
    <article className="card stack">
      <Person user={post.author} detail={<Time at={post.createdAt} />}>
        {post.isPinned && <span className="tag">{t("Pinned")}</span>}
        {post.isFeatured && <span className="tag">{t("Featured")}</span>}
      </Person>
      {post.title && <h2 className="text">{title}</h2>}
      {post.body &&
        (whole ? (
          <p className="text">{body}</p>
        ) : (
          <Link className="text excerpt" to={`/post/${post.id}`} draggable={false}>
            {body}
          </Link>
        ))}
      {post.images.length > 0 && (
        <div className="gallery">
          {post.images.map((image, i) => (
            <a key={image.id} href={image.url} target="_blank" rel="noreferrer">
              <img
                src={post.images.length === 1 ? image.url : image.thumbnailUrl}
                width={image.width}
                height={image.height}
                loading="lazy"
                alt={t("Image {n}", { n: i + 1 })}
              />
            </a>
          ))}
        </div>
      )}
      {post.redPacket && <PacketLink packet={post.redPacket} />}
      <div className="row actions">
        <Heart of={post} />
        <Link className="button quiet" to={`/post/${post.id}`}>
          <MessageCircle />
          <span className="unseen">{t("Comments")}</span> {compact(post.commentCount)}
        </Link>
        {post.place && (
          <Link className="button quiet shrink" to={`/place/${post.place.id}`}>
            <MapPin /> <span className="clip">{post.place.name}</span>
          </Link>
        )}
        <Delete of={post} action={() => deletePost(post.id)} />
      </div>
    </article>
  );
}

async function deletePost(id: string): Promise<void> {
  await mutate(DeletePostDocument, { id });
  cache.evict({ id: `Post:${id}` });
}

/** Shows only to the author. */
export function Delete({ of, action }: { of: { author: { id: string } | null }; action: () => Promise<unknown> }): ReactNode {
  const { viewer } = useSite();
  if (!viewer || viewer.user.id !== of.author?.id) return null;
  return (
    <Button className="quiet end" aria-label={t("Delete")} action={async () => confirm(t("Delete this for good?")) && action()}>
      <Trash2 />
    </Button>
  );
}

export function PostList(props: { result: Loading; of: PostPageFragment | undefined; empty: string }): ReactNode {
  return (
    <List className="stack" {...props}>
      {(post) => <PostCard post={post} />}
    </List>
  );
}
