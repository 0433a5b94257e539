import { Heart as HeartIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { explain } from "../api/errors";
import { type HeartFragment, LikeDocument, UnlikeDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSignInFirst } from "../ui/Button";
import { locale, t } from "../ui/language";
import { announce } from "../ui/notices";
import { useNear } from "../ui/useNear";
import { watchHeart } from "./watchHeart";

/** Shows the user's wish on top of the server's state, so other people's taps still move it while the answer is awaited. */
export function Heart({ of: { id, isLiked, likeCount } }: { of: HeartFragment }): ReactNode {
  const [wish, showWish] = useState<boolean>();
  const latestWish = useRef<boolean>(undefined);
  const signInFirst = useSignInFirst();
  const [ref, isNear] = useNear();
  useEffect(() => (isNear ? watchHeart(id) : undefined), [id, isNear]);

  const liked = wish ?? isLiked;
  const count = Math.max(0, likeCount + Number(liked) - Number(isLiked));

  async function tap(): Promise<void> {
    const isSending = latestWish.current !== undefined;
    latestWish.current = !liked;
    showWish(!liked);
    if (isSending) return;
    try {
      // One request at a time, or a like and an unlike could reach the server in the wrong order.
      for (let sent: boolean | undefined; sent !== latestWish.current; ) {
        sent = latestWish.current;
        await mutate(sent ? LikeDocument : UnlikeDocument, { id });
      }
    } catch (error) {
      announce(explain(error));
    }
    latestWish.current = undefined;
    setTimeout(() => showWish(latestWish.current)); // once the cache has told its readers
  }

  return (
    <button ref={ref} type="button" className="quiet heart filled" aria-pressed={liked} onClick={signInFirst ?? tap}>
      <HeartIcon />
      <span className="unseen">{t("Like")}</span> {count.toLocaleString(locale)}
    </button>
  );
}
