import { ImagePlus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { explain } from "../api/errors";
import { type Upload, upload } from "../api/mutate";
import { announce } from "./forms";
import { t } from "./language";

type Picker = { ids: string[]; uploading: boolean; button: ReactNode; previews: ReactNode; clear: () => void };

/** Uploads images as they are picked, for a form to name by their ids. */
export function useImagePicker(label: string, max: number): Picker {
  const [images, setImages] = useState<Upload[]>([]);
  const [uploading, setUploading] = useState(false);

  async function add(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (images.length + files.length > max) return announce(t("Too many images: the limit is {max}.", { max }));
    setUploading(true);
    for (const file of files) {
      await upload(file).then(
        (image) => setImages((held) => [...held, image]),
        (error) => announce(explain(error)),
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
          onClick={() => setImages((held) => held.filter((other) => other !== image))}
        >
          <img src={image.thumbnailUrl} alt="" />
          <X />
        </button>
      ))}
    </div>
  );
  return { ids: images.map((image) => image.id), uploading, button, previews, clear: () => setImages([]) };
}
