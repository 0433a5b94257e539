import { makeVar } from "@apollo/client";

const toastMs = 5000;
const carriedKey = "renao.notice";

let toastTimer: number | undefined;

export const toast = makeVar("");

export function announce(text: string): void {
  toast(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(toast, toastMs, "");
}

export function announceAfterReload(text: string): void {
  sessionStorage.setItem(carriedKey, text);
}

announce(sessionStorage.getItem(carriedKey) ?? "");
sessionStorage.removeItem(carriedKey);
