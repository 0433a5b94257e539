import { useEffect, useEffectEvent, useRef } from "react";
import { causeOf, explain } from "../api/errors";
import { newIdempotencyKey, useDraft } from "../ui/drafts";
import { t } from "../ui/language";
import { announce } from "../ui/notices";

const maxQueued = 20;

/** How long the server remembers a key, less a margin. */
const keyLifetimeMs = 23 * 3_600_000;

/** One that `isUnsure` may have been saved. Only a retry with its key can tell, so it can't be edited. */
export type Queued = { key: string; body: string; queuedAt: number; failure?: string; isUnsure?: boolean };

export type Send = (body: string, idempotencyKey: string) => Promise<unknown>;

type Saved = { body: string; queue: Queued[] };

type Outbox = Saved & {
  type: (body: string) => void;
  enqueue: () => void;
  retry: (text: Queued) => void;
  /** Moves a text that has failed back into the box. */
  takeBack: (text: Queued) => void;
};

const blank: Saved = { body: "", queue: [] };

/** The names of the outboxes that are being sent. One goes on after its screen has been left. */
const draining = new Set<string>();

/** Texts leave the box at once, each with its own key, and are sent in order. One that fails holds up the rest. */
export function useOutbox(name: string, send: Send, onEmptied?: () => void): Outbox {
  const draft = useDraft<Saved>(name);
  const isShown = useRef(false);

  function update(change: (saved: Saved) => Partial<Saved>): void {
    const saved = draft.get() ?? blank;
    const next = { ...saved, ...change(saved) };
    draft.set(next.body || next.queue.length > 0 ? next : undefined);
  }
  const remove = (key: string): void => update(({ queue }) => ({ queue: queue.filter((text) => text.key !== key) }));
  const amend = (key: string, changes: Partial<Queued>): void =>
    update(({ queue }) => ({ queue: queue.map((text) => (text.key === key ? { ...text, ...changes } : text)) }));

  async function attempt({ key, body, queuedAt }: Queued): Promise<void> {
    if (Date.now() - queuedAt > keyLifetimeMs) {
      return amend(key, { failure: t("This has waited for a day. Check that it did not arrive."), isUnsure: false });
    }
    try {
      await send(body, key);
      remove(key);
      if (!draft.get()) onEmptied?.();
    } catch (error) {
      const { code, field } = causeOf(error);
      if (field === "idempotencyKey") return remove(key); // it was sent, and has been deleted since
      amend(key, { failure: explain(error), isUnsure: code === "UNAVAILABLE" || code === "INTERNAL" });
      if (!isShown.current) announce(t("What you wrote is waiting where you left it. {cause}", { cause: explain(error) }));
    }
  }

  async function drain(): Promise<void> {
    if (draining.has(name)) return;
    draining.add(name);
    for (let next = draft.get()?.queue[0]; next && !next.failure; next = draft.get()?.queue[0]) {
      await attempt(next);
    }
    draining.delete(name);
  }

  // A reload cuts a request off, so one without an answer is tried again at once.
  const resume = useEffectEvent(() => {
    const first = draft.get()?.queue[0];
    if (first?.isUnsure) amend(first.key, { failure: undefined });
    drain();
  });
  useEffect(() => {
    isShown.current = true;
    resume();
    return () => {
      isShown.current = false;
    };
  }, []);

  function changeQueue(change: () => void): void {
    change();
    drain();
  }
  return {
    ...(draft.value ?? blank),
    type: (body) => update(() => ({ body })),
    enqueue: () =>
      changeQueue(() =>
        update(({ body, queue }) =>
          body.trim() && queue.length < maxQueued
            ? { body: "", queue: [...queue, { key: newIdempotencyKey(), body, queuedAt: Date.now() }] }
            : {},
        ),
      ),
    retry: ({ key, isUnsure, queuedAt }) =>
      changeQueue(() => amend(key, { failure: undefined, queuedAt: isUnsure ? queuedAt : Date.now() })),
    takeBack: (text) =>
      changeQueue(() => {
        update(({ body }) => ({ body: body ? `${text.body}\n${body}` : text.body }));
        remove(text.key);
      }),
  };
}
