import { useEffect, useEffectEvent } from "react";
import { causeOf, explain } from "../api/errors";
import { newIdempotencyKey, useDraft } from "../ui/drafts";

const maxQueued = 20;

export type Queued = { key: string; body: string; failure?: string };

export type Send = (body: string, idempotencyKey: string) => Promise<unknown>;

type Saved = { body: string; queue: Queued[] };

type Outbox = Saved & {
  type: (body: string) => void;
  enqueue: () => void;
  retry: (key: string) => void;
  /** Moves a text that has failed back into the box. */
  takeBack: (text: Queued) => void;
};

const blank: Saved = { body: "", queue: [] };

/** The names of the outboxes that are being sent. One goes on after its screen has been left. */
const draining = new Set<string>();

/** Texts leave the box at once, each with its own key, and are sent in order. One that fails holds up the rest. */
export function useOutbox(name: string, send: Send, onEmptied?: () => void): Outbox {
  const draft = useDraft<Saved>(name);

  function update(change: (saved: Saved) => Partial<Saved>): void {
    const saved = draft.get() ?? blank;
    const next = { ...saved, ...change(saved) };
    draft.set(next.body || next.queue.length > 0 ? next : undefined);
  }
  const remove = (key: string): void => update(({ queue }) => ({ queue: queue.filter((text) => text.key !== key) }));
  const amend = (key: string, changes: Partial<Queued>): void =>
    update(({ queue }) => ({ queue: queue.map((text) => (text.key === key ? { ...text, ...changes } : text)) }));

  async function drain(): Promise<void> {
    if (draining.has(name)) return;
    draining.add(name);
    for (let next = draft.get()?.queue[0]; next && !next.failure; next = draft.get()?.queue[0]) {
      try {
        await send(next.body, next.key);
        remove(next.key);
        if (!draft.get()) onEmptied?.();
      } catch (error) {
        // Such a refusal says that it was sent, and has been deleted since.
        if (causeOf(error).field === "idempotencyKey") remove(next.key);
        else amend(next.key, { failure: explain(error) });
      }
    }
    draining.delete(name);
  }

  const resume = useEffectEvent(drain);
  useEffect(() => {
    resume();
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
          body.trim() && queue.length < maxQueued ? { body: "", queue: [...queue, { key: newIdempotencyKey(), body }] } : {},
        ),
      ),
    retry: (key) => changeQueue(() => amend(key, { failure: undefined })),
    takeBack: (text) =>
      changeQueue(() => {
        update(({ body }) => ({ body: body ? `${text.body}\n${body}` : text.body }));
        remove(text.key);
      }),
  };
}
