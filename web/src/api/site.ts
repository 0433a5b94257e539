import { createContext, use } from "react";
import type { SiteQuery } from "./generated";

export const SiteContext = createContext<SiteQuery | null>(null);

/** The viewer and the site's settings, which the shell loads before any screen. */
export function useSite(): SiteQuery {
  return use(SiteContext) as SiteQuery;
}

/** For what only a signed-in user gets to. */
export function useViewer(): NonNullable<SiteQuery["viewer"]> {
  return useSite().viewer as NonNullable<SiteQuery["viewer"]>;
}

export type Rights = { isModerator: boolean; isAdmin: boolean; isCashier: boolean };

/** These decide what is offered. The server decides what is allowed. */
export function useRights(): Rights {
  const { viewer } = useSite();
  const isAdmin = viewer?.user.role === "ADMIN";
  return { isAdmin, isModerator: isAdmin || viewer?.user.role === "MODERATOR", isCashier: isAdmin || !!viewer?.isStaff };
}
