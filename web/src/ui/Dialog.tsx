import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useLocation } from "react-router";
import { ShowFailure } from "./Button";
import { t } from "./language";
import { announce } from "./notices";
import { Awaited } from "./onDemand";

type Sheet = { id: number; title: string; content: ReactNode };

const shown = makeVar<Sheet | undefined>(undefined);

/** It takes the place of one that is open. */
export function openDialog(title: string, content: ReactNode): void {
  shown({ id: (shown()?.id ?? 0) + 1, title, content });
}

export function closeDialog(notice?: string): void {
  shown(undefined);
  if (notice) announce(notice);
}

/** The page's one dialog. It belongs to no row, so it stays when a list changes under it. */
export function Dialog(): ReactNode {
  const sheet = useReactiveVar(shown);
  const dialog = useRef<HTMLDialogElement>(null);
  const visit = useLocation();
  useEffect(() => {
    if (visit) closeDialog();
  }, [visit]);
  useEffect(() => {
    if (!sheet) return dialog.current?.close();
    dialog.current?.showModal();
    dialog.current?.querySelector("h2")?.focus();
  }, [sheet]);
  return (
    <dialog ref={dialog} className="card" closedby="any" aria-label={sheet?.title} onClose={() => dialog.current?.open || closeDialog()}>
      {sheet && <Content key={sheet.id} sheet={sheet} />}
    </dialog>
  );
}

function Content({ sheet }: { sheet: Sheet }): ReactNode {
  const [failure, setFailure] = useState("");
  return (
    <div className="stack">
      <div className="row">
        <h2 className="grow text" tabIndex={-1}>
          {sheet.title}
        </h2>
        <button type="button" className="quiet" aria-label={t("Close")} onClick={() => closeDialog()}>
          <X />
        </button>
      </div>
      {failure && (
        <p className="failure text" role="alert">
          {failure}
        </p>
      )}
      <ShowFailure value={setFailure}>
        <Awaited>{sheet.content}</Awaited>
      </ShowFailure>
    </div>
  );
}
