import { makeVar } from "@apollo/client";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { explain, Refusal } from "../api/errors";
import { token } from "../api/session";

const toastMs = 5000;
let toastTimer: number | undefined;

export const toast = makeVar("");

export function announce(text: string): void {
  toast(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(toast, toastMs, "");
}

/** For a visitor, returns what takes them to sign in and then back here. */
export function useSignInFirst(): (() => void) | undefined {
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  return token ? undefined : () => navigate("/sign-in", { state: pathname + search });
}

/** Runs one action at a time. Its control is never disabled meanwhile, which would drop the keyboard's focus. */
function useBusy(onError: (error: unknown) => void): [boolean, (action: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  function run(action: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    action()
      .catch(onError)
      .finally(() => setBusy(false));
  }
  return [busy, run];
}

type ButtonProps = ComponentProps<"button"> & { action: () => Promise<unknown>; needsUser?: boolean };

export function Button({ action, needsUser, ...props }: ButtonProps): ReactNode {
  const [busy, run] = useBusy((error) => announce(explain(error)));
  const signInFirst = useSignInFirst();
  return <button type="button" aria-busy={busy} onClick={(needsUser && signInFirst) || (() => run(action))} {...props} />;
}

/** The key stays the same for as long as an attempt may have gone through, so that a retry makes nothing twice, edited or not. */
export type Submit = (field: (name: string) => string, idempotencyKey: string) => Promise<unknown>;

type FormProps = { submit: Submit; label: string; className?: string; tools?: ReactNode; waiting?: boolean; children: ReactNode };

export function Form({ submit, label, className = "card stack", tools, waiting, children }: FormProps): ReactNode {
  const unanswered = useRef<string>(undefined);
  const [failure, setFailure] = useState("");
  const [busy, run] = useBusy((error) => setFailure(explain(error)));

  async function send(form: HTMLFormElement): Promise<void> {
    const data = new FormData(form);
    const field = (name: string): string => String(data.get(name) ?? "").replaceAll("\r\n", "\n");
    const key = unanswered.current ?? bytesToHex(randomBytes(16));
    setFailure("");
    try {
      await submit(field, key);
    } catch (error) {
      if (!(error instanceof Refusal)) unanswered.current = key;
      else if (error.code === "IDEMPOTENCY_CONFLICT") unanswered.current = undefined;
      throw error;
    }
    unanswered.current = undefined;
    const body = form.querySelector<HTMLInputElement>("[name=body]");
    if (body?.value.startsWith(field("body"))) body.value = body.value.slice(field("body").length); // what was typed meanwhile stays
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
  }

  return (
    <form
      className={className}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        if (!waiting) run(() => send(form));
      }}
    >
      {children}
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
      <div className="row">
        {tools}
        <button type="submit" className={tools ? "primary end" : "primary grow"} aria-busy={busy || waiting}>
          {label}
        </button>
      </div>
    </form>
  );
}

export function Field({ label, ...props }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <label className="field">
      {label}
      <input {...props} />
    </label>
  );
}

type ChoiceProps = ComponentProps<"select"> & { label: string; options: Record<string, string> };

export function Choice({ label, options, ...props }: ChoiceProps): ReactNode {
  return (
    <label className="field">
      {label}
      <select {...props}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
