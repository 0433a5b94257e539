import { type ComponentProps, createContext, type MouseEvent, type ReactNode, use, useRef, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { explain } from "../api/errors";
import { token } from "../api/session";
import { announce } from "./notices";

/** Where a button tells of its failure. A dialog has a place of its own, since it covers the page's. */
export const ShowFailure = createContext(announce);

/** For a visitor, returns what takes them to sign in and then back here. */
export function useSignInFirst(): (() => void) | undefined {
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  return token ? undefined : () => navigate("/sign-in", { state: pathname + search });
}

/** The second half of a double tap may come after the first has been answered, and even land on the next screen. */
export function isSecondTap(event: MouseEvent): boolean {
  return event.detail > 1;
}

/** Runs one action at a time. Its control is never disabled meanwhile, which would drop the keyboard's focus. */
export function useBusy(onError: (error: unknown) => void): [boolean, (action: () => Promise<unknown>) => Promise<void>] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false); // state lags until the next render
  async function run(action: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await action().catch(onError);
    running.current = false;
    setBusy(false);
  }
  return [busy, run];
}

type Props = ComponentProps<"button"> & {
  action: () => Promise<unknown>;
  needsUser?: boolean;
  /** A question that the user must first say yes to. */
  asks?: string;
};

export function Button({ action, needsUser, asks, ...props }: Props): ReactNode {
  const showFailure = use(ShowFailure);
  const [busy, run] = useBusy((error) => showFailure(explain(error)));
  const signInFirst = useSignInFirst();
  function onClick(event: MouseEvent): void {
    if (needsUser && signInFirst) signInFirst();
    else if (!isSecondTap(event) && (!asks || confirm(asks))) run(action);
  }
  return <button type="button" aria-busy={busy} onClick={onClick} {...props} />;
}
