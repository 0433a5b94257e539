import { SmilePlus } from "lucide-react";
import type { ReactNode } from "react";
import { ReactDocument, type ReactionsFragment, UnreactDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import { Button } from "../ui/Button";
import { closeDialog, openDialog } from "../ui/Dialog";
import { compact } from "../ui/format";
import { t } from "../ui/language";

/** The heart beside them keeps them current. */
export function Reactions({ of: { id, reactions } }: { of: ReactionsFragment }): ReactNode {
  const { reactionEmoji = [] } = useSite();
  const isMine = (emoji: string): boolean => reactions.some((given) => given.emoji === emoji && given.isMine);
  const toggle = (emoji: string): Promise<unknown> => mutate(isMine(emoji) ? UnreactDocument : ReactDocument, { input: { id, emoji } });
  const picker = (
    <div className="row wrap">
      {reactionEmoji.map((emoji) => (
        <Button key={emoji} className="reaction large" aria-pressed={isMine(emoji)} action={() => toggle(emoji).then(() => closeDialog())}>
          {emoji}
        </Button>
      ))}
    </div>
  );
  return (
    <>
      {reactions.map(({ emoji, count, isMine }) => (
        <Button key={emoji} className="quiet reaction" aria-pressed={isMine} needsUser action={() => toggle(emoji)}>
          {emoji} {compact(count)}
        </Button>
      ))}
      {reactionEmoji.length > 0 && (
        <button
          type="button"
          className="quiet"
          aria-label={t("React")}
          aria-haspopup="dialog"
          onClick={() => openDialog(t("React"), picker)}
        >
          <SmilePlus />
        </button>
      )}
    </>
  );
}
