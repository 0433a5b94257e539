import { useSyncExternalStore } from "react";

function watch(notify: () => void): () => void {
  const watching = new AbortController();
  for (const type of ["visibilitychange", "focus", "blur"]) addEventListener(type, notify, { capture: true, signal: watching.signal });
  return () => watching.abort();
}

/** Whether this tab is the one that the user is looking at. */
export function useAttention(): boolean {
  return useSyncExternalStore(watch, () => document.visibilityState === "visible" && document.hasFocus());
}
