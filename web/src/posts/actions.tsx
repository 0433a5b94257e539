// The menus of a post and of a comment.
import { Bell, BellOff, Link2, Pencil, Trash2, Users } from "lucide-react";
import type { ReactNode } from "react";
import { cache } from "../api/cache";
import {
  DeleteCommentDocument,
  DeletePostDocument,
  FollowDocument,
  type PostCardFragment,
  type RemarkFragment,
  UnfollowDocument,
  UpdateCommentDocument,
  UpdatePostDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { useRights, useSite } from "../api/site";
import { PersonActions } from "../people/PersonActions";
import { Report } from "../people/Report";
import { canCopy, copyLink } from "../ui/copyLink";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { t } from "../ui/language";
import { Action, Opener } from "../ui/menu";
import { onDemand } from "../ui/onDemand";
import { useForm } from "../ui/useForm";
import { plainText } from "../writing/Body";
import { TextBox } from "../writing/TextBox";
import { PostForm, type PostInput } from "./Composer";
import { Likers } from "./Likers";

const ContentSanctions = onDemand(() => import("../moderation/ContentSanctions"), "ContentSanctions");

export function PostActions({ post }: { post: PostCardFragment }): ReactNode {
  const { viewer, site } = useSite();
  async function remove(): Promise<void> {
    await mutate(DeletePostDocument, { id: post.id });
    cache.evict({ id: `Post:${post.id}` });
  }
  return (
    <>
      {viewer && viewer.user.id !== post.author?.id && (
        <Action
          icon={post.isFollowing ? BellOff : Bell}
          label={post.isFollowing ? t("Stop following its comments") : t("Follow its comments")}
          action={() => mutate(post.isFollowing ? UnfollowDocument : FollowDocument, { id: post.id })}
        />
      )}
      <Shared of={post} path={`/post/${post.id}`} editor={site.isPostingOpen && <EditPost post={post} />} remove={remove} />
    </>
  );
}

export function CommentActions({ comment }: { comment: RemarkFragment }): ReactNode {
  async function remove(): Promise<void> {
    const { deletedId } = await mutate(DeleteCommentDocument, { id: comment.id });
    if (deletedId) cache.evict({ id: `Comment:${deletedId}` });
  }
  return <Shared of={comment} path={`/comment/${comment.id}`} editor={<EditComment comment={comment} />} remove={remove} />;
}

type SharedProps = { of: PostCardFragment | RemarkFragment; path: string; editor: ReactNode; remove: () => Promise<void> };

function Shared({ of, path, editor, remove }: SharedProps): ReactNode {
  const { viewer } = useSite();
  const { isModerator } = useRights();
  const isMine = !!viewer && viewer.user.id === of.author?.id;
  return (
    <>
      <Opener icon={Users} label={t("Who liked it")}>
        <Likers of={of} />
      </Opener>
      {canCopy && <Action icon={Link2} label={t("Copy link")} done={t("Copied.")} action={() => copyLink(path)} />}
      {isMine && editor && (
        <Opener icon={Pencil} label={t("Edit")}>
          {editor}
        </Opener>
      )}
      {isMine && <Action icon={Trash2} label={t("Delete")} asks={t("Delete this for good?")} action={remove} />}
      {viewer && !isMine && <Report id={of.id} />}
      {isModerator && <ContentSanctions of={of} isMine={isMine} />}
      {viewer && !isMine && of.author && <PersonActions username={of.author.username} />}
    </>
  );
}

function EditPost({ post: { id, title, bodyParts, images, visibility } }: { post: PostCardFragment }): ReactNode {
  async function save(input: PostInput): Promise<void> {
    await mutate(UpdatePostDocument, { input: { id, ...input } });
    closeDialog(t("Saved."));
  }
  const initial = { title: title ?? "", body: plainText(bodyParts), images, visibility };
  return <PostForm className="stack" draftName={`edit.${id}`} initial={initial} prompt={t("Text")} label={t("Save")} save={save} />;
}

function EditComment({ comment: { id, bodyParts } }: { comment: RemarkFragment }): ReactNode {
  const form = useForm({ body: plainText(bodyParts) }, `edit.${id}`);
  async function save({ body }: typeof form.values): Promise<void> {
    await mutate(UpdateCommentDocument, { input: { id, body } });
    closeDialog(t("Saved."));
  }
  return (
    <Form of={form} className="stack" submit={save} label={t("Save")}>
      <TextBox prompt={t("Text")} {...form.bind("body")} required />
    </Form>
  );
}
