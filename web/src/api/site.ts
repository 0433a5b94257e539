import { createContext, use } from "react";
import type { SiteQuery } from "./generated";

export const SiteContext = createContext<SiteQuery | null>(null);

/** The viewer and the site's currency, which the shell loads before any screen. */
export function useSite(): SiteQuery {
  return use(SiteContext) as SiteQuery;
}
