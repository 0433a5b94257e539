import { useEffect, useRef } from "react";
import { useClock } from "../api/clock";
import { StreakDocument, type StreakQuery } from "../api/generated";
import { type Loading, useData } from "../api/useData";

/** Midnight falls on a quarter of an hour in every time zone. */
const quarterMs = 15 * 60_000;

/** The node that says what day it is may be a little behind the database's clock. */
const marginMs = 2000;

/** The site's day and the viewer's streak, which are fetched again whenever a day may have begun. */
export function useToday(): Loading & { data?: StreakQuery } {
  const result = useData(StreakDocument, {});
  const quarter = useClock((now) => Math.floor((now - marginMs) / quarterMs));
  const fetchedIn = useRef(quarter);
  const { refetch } = result;
  useEffect(() => {
    if (quarter !== fetchedIn.current) refetch().catch(() => {}); // a reconnect tries again
    fetchedIn.current = quarter;
  }, [quarter, refetch]);
  return result;
}
