// The latest subscription. GraphiQL drops its own when another tab is opened, which is just where
// the like is made, so the page holds the socket and GraphiQL only listens in.
import { createStore } from "./store.js";
import { dropStaleToken } from "./tour.js";
import { subscribe } from "./transport.js";

const eventsKept = 3;

// stop is null once the subscription has ended.
export const live = createStore({ name: null, events: [], errors: null, stop: null });

// Returns an observable, as GraphiQL expects of a fetcher.
export const watch = (request, headers) => ({
  subscribe(observer) {
    live.get().stop?.();
    const stop = subscribe(request, headers, {
      next(result) {
        live.set({ events: [{ at: new Date(), result }, ...live.get().events].slice(0, eventsKept) });
        observer?.next(result);
      },
      end(errors) {
        live.set({ errors, stop: null });
        if (errors) {
          observer?.next({ errors });
          dropStaleToken();
        }
        observer?.complete();
      },
    });
    live.set({ name: request.operationName ?? "subscription", events: [], errors: null, stop });
    return { unsubscribe: () => (observer = null) };
  },
});
