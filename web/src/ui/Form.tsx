import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { causeOf, explain } from "../api/errors";
import { isSecondTap, useBusy } from "./Button";
import { t } from "./language";
import type { FormState, Submit } from "./useForm";

type Props<V> = {
  of: FormState<V>;
  submit: Submit<V>;
  label: string;
  className?: string;
  tools?: ReactNode;
  waiting?: boolean;
  children?: ReactNode;
};

export function Form<V>({ of, submit, label, className = "card stack", tools, waiting, children }: Props<V>): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [failure, setFailure] = useState("");
  const [busy, run] = useBusy((error) => setFailure(pointAt(form.current, error)));

  async function send(): Promise<void> {
    setFailure("");
    form.current?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    await of.send(submit);
  }

  return (
    <form
      ref={form}
      className={className}
      onKeyDown={submitOnControlEnter}
      onSubmit={(event) => {
        event.preventDefault();
        if (!waiting) run(send);
      }}
    >
      {children}
      {failure && (
        <p className="failure text" role="alert">
          {failure}
        </p>
      )}
      {of.isUnsure && !busy && (
        <p className="muted">{t("This may have gone through. Sending it again within a day won't make a second one.")}</p>
      )}
      <div className="row wrap">
        {tools}
        <button
          type="submit"
          className={tools ? "primary end" : "primary grow"}
          aria-busy={busy || waiting}
          onClick={(event) => isSecondTap(event) && event.preventDefault()}
        >
          {label}
        </button>
      </div>
    </form>
  );
}

export function submitOnControlEnter(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
}

/** Marks the control that an error is about, and returns the explanation under that control's label. */
function pointAt(form: HTMLFormElement | null, error: unknown): string {
  const control = form?.elements.namedItem(causeOf(error).field ?? "") as HTMLInputElement | null | undefined;
  control?.setAttribute("aria-invalid", "true");
  control?.focus();
  const label = control?.labels?.[0]?.textContent;
  return label ? t("{what}: {cause}", { what: label, cause: explain(error) }) : explain(error);
}
