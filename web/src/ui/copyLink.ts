/** Browsers have a clipboard only for HTTPS and localhost. */
export const canCopy: boolean = isSecureContext;

export function copyLink(path: string): Promise<void> {
  return navigator.clipboard.writeText(new URL(`#${path}`, location.href).href);
}
