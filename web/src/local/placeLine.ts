import type { PlaceFragment } from "../api/generated";

/** What stands below a place's name. */
export function placeLine({ category, address }: PlaceFragment): string {
  return [category, address].filter(Boolean).join(" · ");
}
