import type { ReactNode } from "react";
import { submitOnControlEnter } from "../ui/Form";
import { t } from "../ui/language";
import { TextBox } from "./TextBox";
import { type Send, useOutbox } from "./useOutbox";

type Props = { draftName: string; prompt: string; send: Send; onEmptied?: () => void; isChat?: boolean; autoFocus?: boolean };

/** A box for comments or messages, below those that are still on their way. */
export function QuickForm({ draftName, send, onEmptied, ...props }: Props): ReactNode {
  const outbox = useOutbox(draftName, send, onEmptied);
  return (
    <form
      className="inline"
      onKeyDown={submitOnControlEnter}
      onSubmit={(event) => {
        event.preventDefault();
        outbox.enqueue();
      }}
    >
      {outbox.queue.map((text) => (
        <div key={text.key} className="row wrap queued" aria-busy={!text.failure}>
          <span className="grow clip">{text.body}</span>
          {text.failure ? (
            <>
              <button type="button" onClick={() => outbox.retry(text)}>
                {t("Try again")}
              </button>
              {!text.isUnsure && (
                <button type="button" onClick={() => outbox.takeBack(text)}>
                  {t("Edit")}
                </button>
              )}
              <p className="failure" role="alert">
                {text.failure}
              </p>
            </>
          ) : (
            <span className="muted">{t("Sending…")}</span>
          )}
        </div>
      ))}
      <TextBox name="body" rows={1} value={outbox.body} onValue={outbox.type} {...props} />
      <button type="submit" className="primary">
        {t("Send")}
      </button>
    </form>
  );
}
