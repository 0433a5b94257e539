import { auditTime, EMPTY, map, Subject, switchMap } from "rxjs";
import { client } from "../api/client";
import { HeartsDocument } from "../api/generated";

const maxIds = 100;
const settleMs = 300;

const watched = new Set<{ id: string }>();
const changes = new Subject<void>();

// One subscription serves all the hearts in view. It starts with their current state, so replacing it misses nothing.
changes
  .pipe(
    auditTime(settleMs),
    map(() => [...watched].slice(-maxIds).map(({ id }) => id)),
    switchMap((ids) => (ids.length > 0 ? client.subscribe({ query: HeartsDocument, variables: { ids } }) : EMPTY)),
  )
  .subscribe();

/** Keeps a heart in the cache current, until the returned function is called. */
export function watchHeart(id: string): () => void {
  const entry = { id };
  watched.add(entry);
  changes.next();
  return () => {
    watched.delete(entry);
    changes.next();
  };
}
