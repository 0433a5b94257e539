const key = "renao.token";

export const token: string | null = localStorage.getItem(key);

export const authorization: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};

/** Loads the page anew, so that nothing of one user's is left for the next. */
export function setToken(next: string | null, path = "/"): void {
  if (next) localStorage.setItem(key, next);
  else localStorage.removeItem(key);
  history.replaceState(null, "", `#${path}`);
  location.reload();
}

addEventListener("storage", (event) => event.key === key && location.reload());
