import { Pin, PinOff, ShieldX, Star, StarOff } from "lucide-react";
import type { ReactNode } from "react";
import { cache } from "../api/cache";
import {
  CommentInContextDocument,
  CommentsDocument,
  FeatureDocument,
  FeaturedDocument,
  PinDocument,
  PinnedDocument,
  type PostCardFragment,
  type RemarkFragment,
  RemoveContentDocument,
  ThreadDocument,
  UnfeatureDocument,
  UnpinDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { t } from "../ui/language";
import { Action, Opener } from "../ui/menu";
import { ReasonForm } from "./ReasonForm";

/** A moderator's items in the menu of a post or a comment. */
export function ContentSanctions({ of, isMine }: { of: PostCardFragment | RemarkFragment; isMine: boolean }): ReactNode {
  const { id } = of;
  const isPost = "isPinned" in of;
  async function remove(reason: string): Promise<void> {
    const changed = isPost ? [] : [ThreadDocument, CommentsDocument, CommentInContextDocument]; // a comment stays while it has replies
    await mutate(RemoveContentDocument, { input: { id, reason } }, changed);
    if (isPost) cache.evict({ id: `Post:${id}` });
  }
  return (
    <>
      {isPost && (
        <>
          <Action
            icon={of.isPinned ? PinOff : Pin}
            label={of.isPinned ? t("Unpin") : t("Pin")}
            action={() => mutate(of.isPinned ? UnpinDocument : PinDocument, { id }, [PinnedDocument])}
          />
          <Action
            icon={of.isFeatured ? StarOff : Star}
            label={of.isFeatured ? t("Stop featuring") : t("Feature")}
            action={() => mutate(of.isFeatured ? UnfeatureDocument : FeatureDocument, { id }, [FeaturedDocument])}
          />
        </>
      )}
      {!isMine && (
        <Opener icon={ShieldX} label={t("Remove")}>
          <ReasonForm label={t("Remove")} hint={t("It will be removed, and its author will be told this.")} required act={remove} />
        </Opener>
      )}
    </>
  );
}
