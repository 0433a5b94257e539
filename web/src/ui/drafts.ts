// What a user has typed and not yet sent. It outlives a reload, and all their tabs share it.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { useMemo, useSyncExternalStore } from "react";
import { BehaviorSubject } from "rxjs";
import { useSite } from "../api/site";

const prefix = "renao.draft.";
const lifetimeMs = 7 * 86_400_000;

type Stored = { value?: unknown; savedAt?: number };

/** `value` is for rendering. `get` returns the latest, for code that has awaited something. */
export type Draft<T> = { value: T | undefined; get: () => T | undefined; set: (value: T | undefined) => void };

const shared = new Map<string, BehaviorSubject<unknown>>();

function load(key: string): Stored {
  return JSON.parse(localStorage.getItem(key) ?? "{}");
}

function save(key: string, value: unknown): void {
  if (value === undefined) localStorage.removeItem(key);
  else localStorage.setItem(key, JSON.stringify({ value, savedAt: Date.now() }));
}

function open(key: string | undefined): Omit<Draft<unknown>, "value"> & { watch: (notify: () => void) => () => void } {
  const subject = (key && shared.get(key)) || new BehaviorSubject(key && load(key).value);
  if (key) shared.set(key, subject);
  return {
    get: () => subject.value,
    set(value) {
      subject.next(value);
      if (key) save(key, value);
    },
    watch(notify) {
      const subscription = subject.subscribe(notify);
      return () => subscription.unsubscribe();
    },
  };
}

/** A draft without a name is never stored, and so may hold a password. */
export function useDraft<T>(name?: string): Draft<T> {
  const owner = useSite().viewer?.id;
  const { get, set, watch } = useMemo(() => open(name && `${prefix}${owner}.${name}`), [owner, name]);
  return { value: useSyncExternalStore(watch, get), get, set } as Draft<T>;
}

export function forgetDrafts(savedBefore: number = Number.POSITIVE_INFINITY): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(prefix) && (load(key).savedAt ?? 0) < savedBefore) localStorage.removeItem(key);
  }
}

export function newIdempotencyKey(): string {
  return bytesToHex(randomBytes(16));
}

forgetDrafts(Date.now() - lifetimeMs);
addEventListener("storage", ({ key }) => key && shared.get(key)?.next(load(key).value));
