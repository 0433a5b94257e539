import { auditTime, EMPTY, map, merge, Subject, switchMap } from "rxjs";
import { client } from "../api/client";
import { HeartsDocument, ReactionsChangedDocument } from "../api/generated";

const maxIds = 100;
const settleMs = 300;

const watched = new Set<{ id: string }>();
const changes = new Subject<void>();

// One pair of subscriptions serves all the hearts in view. They start with the current state, so replacing them misses nothing.
changes
  .pipe(
    auditTime(settleMs),
    map(() => ({ ids: [...watched].slice(-maxIds).map(({ id }) => id) })),
    switchMap((variables) =>
      variables.ids.length > 0
        ? merge(client.subscribe({ query: HeartsDocument, variables }), client.subscribe({ query: ReactionsChangedDocument, variables }))
        : EMPTY,
    ),
  )
  .subscribe();

/** Keeps the likes and the reactions of a post or a comment in the cache current, until the returned function is called. */
export function watchHeart(id: string): () => void {
  const entry = { id };
  watched.add(entry);
  changes.next();
  return () => {
    watched.delete(entry);
    changes.next();
  };
}
