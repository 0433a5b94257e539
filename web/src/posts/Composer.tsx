import { Heading } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Upload } from "../api/files";
import {
  CreatePostDocument,
  FeedDocument,
  PostsDocument,
  ReviewsDocument,
  TagDocument,
  UserPostsDocument,
  type Visibility,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import { Form } from "../ui/Form";
import { Choice, Field } from "../ui/fields";
import { useImagePicker } from "../ui/ImagePicker";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { useForm } from "../ui/useForm";
import { TextBox } from "../writing/TextBox";

const maxImages = 9;

/** The lists that a new post comes into. */
export const listsOfNewPosts = [FeedDocument, PostsDocument, ReviewsDocument, TagDocument, UserPostsDocument];

type Values = { title: string; body: string; images: Upload[]; visibility: Visibility };

export type PostInput = { title: string | null; body: string; imageIds: string[]; visibility: Visibility };

const blank: Values = { title: "", body: "", images: [], visibility: "PUBLIC" };

export function Composer({ placeId }: { placeId?: string }): ReactNode {
  const { viewer, site } = useSite();
  if (!viewer || !site.isPostingOpen) return null;
  async function publish(input: PostInput, idempotencyKey: string): Promise<void> {
    await mutate(CreatePostDocument, { input: { ...input, placeId, idempotencyKey } }, listsOfNewPosts);
    announce(t("Posted."));
  }
  const prompt = placeId ? t("Write a review") : t("What is going on?");
  return <PostForm draftName={`post.${placeId ?? ""}`} initial={blank} prompt={prompt} label={t("Publish")} save={publish} />;
}

type Props = {
  draftName: string;
  initial: Values;
  prompt: string;
  label: string;
  className?: string;
  save: (input: PostInput, idempotencyKey: string) => Promise<unknown>;
};

export function PostForm({ draftName, initial, prompt, save, ...props }: Props): ReactNode {
  const form = useForm(initial, draftName);
  const images = useImagePicker(form, t("Images"), maxImages);
  const [wantsTitle, setWantsTitle] = useState(false);
  const hasTitle = wantsTitle || !!form.values.title;

  async function submit({ title, images, ...rest }: Values, idempotencyKey: string): Promise<void> {
    await save({ ...rest, title: title.trim() ? title : null, imageIds: images.map(({ id }) => id) }, idempotencyKey);
    setWantsTitle(false);
  }

  const tools = (
    <>
      {images.button}
      {!hasTitle && (
        <button type="button" className="quiet" aria-label={t("Add a title")} onClick={() => setWantsTitle(true)}>
          <Heading />
        </button>
      )}
      <Choice
        compact
        label={t("Who sees it")}
        options={{ PUBLIC: t("Everyone"), FOLLOWERS: t("Followers") }}
        {...form.bind("visibility")}
      />
    </>
  );
  return (
    <Form of={form} submit={submit} tools={tools} waiting={images.uploading} {...props}>
      {hasTitle && <Field label={t("Title")} {...form.bind("title")} autoFocus={wantsTitle} onFocus={() => setWantsTitle(true)} />}
      <TextBox prompt={prompt} {...form.bind("body")} required={form.values.images.length === 0} />
      {images.previews}
    </Form>
  );
}
