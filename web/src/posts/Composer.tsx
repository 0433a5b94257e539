import type { ReactNode } from "react";
import { CreatePostDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { token } from "../api/session";
import { announce, Form, type Submit } from "../ui/forms";
import { useImagePicker } from "../ui/ImagePicker";
import { t } from "../ui/language";

const maxImages = 9;

export function Composer({ placeId }: { placeId?: string }): ReactNode {
  const images = useImagePicker(t("Images"), maxImages);
  const prompt = placeId ? t("Write a review") : t("What is going on?");
  const submit: Submit = async (field, idempotencyKey) => {
    await mutate(CreatePostDocument, { input: { body: field("body"), imageIds: images.ids, placeId, idempotencyKey } }, [
      "Feed",
      "Posts",
      "Place",
    ]);
    images.clear();
    announce(t("Posted."));
  };
  return (
    token && (
      <Form submit={submit} label={t("Publish")} tools={images.button} waiting={images.uploading}>
        <textarea name="body" aria-label={prompt} placeholder={prompt} required={images.ids.length === 0} />
        {images.previews}
      </Form>
    )
  );
}
