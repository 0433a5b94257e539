// The server's clock. The device's own may be minutes off.
import { ApolloLink } from "@apollo/client";
import { useSyncExternalStore } from "react";
import { interval, share, tap } from "rxjs";

const tickMs = 100;

let offsetMs = 0;

/** Sets the clock by each answer that has `serverTime`, so a screen that needs it asks for that field. */
export const keepTime = new ApolloLink((operation, forward) =>
  forward(operation).pipe(
    tap(({ data }) => {
      if (typeof data?.serverTime === "string") offsetMs = Date.parse(data.serverTime) - Date.now();
    }),
  ),
);

/** One timer for all readers, which stops when there is none. */
const ticks = interval(tickMs).pipe(share());

function tick(notify: () => void): () => void {
  const subscription = ticks.subscribe(notify);
  return () => subscription.unsubscribe();
}

/** Renders again whenever `read` gives another value for the server's time. */
export function useClock<T>(read: (nowMs: number) => T): T {
  return useSyncExternalStore(tick, () => read(Date.now() + offsetMs));
}

/** It is 0 from that instant on, and where there is none. */
export function useSecondsUntil(instant: string | null): number {
  return useClock((now) => (instant ? Math.max(0, Math.ceil((Date.parse(instant) - now) / 1000)) : 0));
}
