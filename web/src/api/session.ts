import { t } from "../ui/language";
import { announceAfterReload } from "../ui/notices";

const key = "renao.token";

export const token: string | null = localStorage.getItem(key);

export const authorization: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};

let isChanging = false;

/** Loads the page anew, so that nothing of one user's is left for the next. */
function reload(notice: string): void {
  sessionStorage.clear();
  announceAfterReload(notice);
  location.reload();
}

function setToken(next: string | null, notice: string): void {
  if (next) localStorage.setItem(key, next);
  else localStorage.removeItem(key);
  reload(notice);
}

/** Makes a call that starts or ends a session, and goes to the path with the token that it returns. If it fails, all stays as it is. */
export async function changeSession(call: () => Promise<string | null>, path: string, notice = ""): Promise<void> {
  isChanging = true; // the socket may hear of the old session's end before the call is answered
  try {
    const next = await call();
    history.replaceState(null, "", `#${path}`);
    setToken(next, notice);
  } catch (error) {
    isChanging = false;
    throw error;
  }
}

export function sessionEnded(): void {
  if (token && !isChanging) setToken(null, t("You have been signed out."));
}

addEventListener("storage", (event) => event.key === key && reload(""));
