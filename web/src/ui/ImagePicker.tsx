import { ImagePlus, X } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { explain } from "../api/errors";
import { type Upload, upload } from "../api/files";
import { ShowFailure } from "./Button";
import { t } from "./language";
import type { FormState } from "./useForm";

type Picker = { uploading: boolean; button: ReactNode; previews: ReactNode };

/** Uploads images as they are picked, and keeps them in a form's `images`. */
export function useImagePicker<V extends { images: Upload[] }>(form: FormState<V>, label: string, max: number): Picker {
  const { images } = form.values;
  const [uploading, setUploading] = useState(false);
  const showFailure = use(ShowFailure);
  const change = (to: (held: Upload[]) => Upload[]): void => form.set((values) => ({ images: to(values.images) }) as Partial<V>);

  async function add(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (images.length + files.length > max) return showFailure(t("Too many images: the limit is {max}.", { max }));
    setUploading(true);
    for (const file of files) {
      await upload(file).then(
        (image) => change((held) => [...held, image]),
        (error) => showFailure(t("{what}: {cause}", { what: file.name, cause: explain(error) })),
      );
    }
    setUploading(false);
  }

  const button = (
    <label className="button quiet" aria-busy={uploading}>
      <ImagePlus /> {label}
      <input
        className="unseen"
        type="file"
        accept="image/jpeg,image/png,image/gif,image/webp"
        multiple={max > 1}
        onClick={(event) => uploading && event.preventDefault()}
        onChange={(event) => add(event.currentTarget)}
      />
    </label>
  );
  const previews = images.length > 0 && (
    <div className="row wrap">
      {images.map((image) => (
        <button
          key={image.id}
          type="button"
          className="preview"
          aria-label={t("Remove image")}
          onClick={() => change((held) => held.filter(({ id }) => id !== image.id))}
        >
          <img src={image.thumbnailUrl} alt="" />
          <X />
        </button>
      ))}
    </div>
  );
  return { uploading, button, previews };
}
