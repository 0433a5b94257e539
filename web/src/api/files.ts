import { Refusal } from "./errors";
import { authorization } from "./session";

export type Upload = { id: string; thumbnailUrl: string };

async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { ...init, headers: authorization });
  if (!response.ok) throw new Refusal((await response.json()).errors[0].extensions);
  return response;
}

export async function upload(file: File): Promise<Upload> {
  const { id, thumbnailUrl } = await (await call("images", { method: "POST", body: file })).json();
  return { id, thumbnailUrl };
}

/** A plain link would carry no token. */
export async function downloadExport(): Promise<void> {
  const href = URL.createObjectURL(await (await call("export")).blob());
  Object.assign(document.createElement("a"), { href, download: "export.zip" }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
