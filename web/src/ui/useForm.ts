import { causeOf, Refusal } from "../api/errors";
import { newIdempotencyKey, useDraft } from "./drafts";

/** The key stays the same for as long as an attempt may have gone through, so that a retry makes nothing twice, edited or not. */
export type Submit<V> = (values: V, idempotencyKey: string) => Promise<unknown>;

export type Binding<T> = { name: string; value: T; onValue: (value: T) => void };

export type FormState<V> = {
  values: V;
  /** An attempt has had no answer. */
  isUnsure: boolean;
  /** Name a value as the API names its field, and a refusal will point at its control. */
  bind: <K extends keyof V & string>(name: K) => Binding<V[K]>;
  set: (change: (values: V) => Partial<V>) => void;
  send: (submit: Submit<V>) => Promise<void>;
};

type Saved<V> = { changes?: Partial<V>; key?: string };

/** A page runs on while the next one loads. An answer that comes then is never seen, so its form must keep its key. */
let leftAt = 0;
addEventListener("beforeunload", () => {
  leftAt = Date.now();
});

/** A form's values, which go back to the initial ones once they are sent. With a name, they and their key are a stored draft. */
export function useForm<V extends object>(initial: V, draftName?: string): FormState<V> {
  const draft = useDraft<Saved<V>>(draftName);
  const values = { ...initial, ...draft.value?.changes };
  const latest = (): V => ({ ...initial, ...draft.get()?.changes });
  const set: FormState<V>["set"] = (change) => draft.set({ ...draft.get(), changes: { ...draft.get()?.changes, ...change(latest()) } });

  async function send(submit: Submit<V>): Promise<void> {
    const [sent, earlierKey] = [latest(), draft.get()?.key];
    const startedAt = Date.now();
    const key = earlierKey ?? newIdempotencyKey();
    draft.set({ ...draft.get(), key }); // before the request leaves, since a reload may come at any time
    try {
      await submit(sent, key);
    } catch (error) {
      const isSpent = causeOf(error).field === "idempotencyKey";
      if (isSpent || (error instanceof Refusal && !earlierKey)) draft.set({ ...draft.get(), key: undefined });
      throw error;
    }
    if (leftAt >= startedAt) return;
    const changes = changedSince(initial, sent, latest());
    draft.set(Object.keys(changes).length > 0 ? { changes } : undefined);
  }

  return {
    values,
    isUnsure: !!draftName && !!draft.value?.key,
    bind: (name) => ({ name, value: values[name], onValue: (value) => set(() => ({ [name]: value }) as object) }),
    set,
    send,
  };
}

/** What was changed while the form was under way. Of a new text that has only grown, that is the addition. */
function changedSince<V extends object>(initial: V, sent: V, now: V): Partial<V> {
  const changed = Object.entries(now).filter(([name, value]) => value !== sent[name as keyof V]);
  return Object.fromEntries(
    changed.map(([name, value]) => {
      const before = String(sent[name as keyof V]);
      const hasGrown = name === "body" && !initial[name as keyof V] && value.startsWith(before);
      return [name, hasGrown ? value.slice(before.length) : value];
    }),
  ) as Partial<V>;
}
