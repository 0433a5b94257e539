import type { DocumentNode } from "@apollo/client";
import { useEffect } from "react";
import { asyncScheduler, type Subscription, throttleTime } from "rxjs";
import { client } from "../api/client";
import { MessageReceivedDocument, NotificationReceivedDocument } from "../api/generated";
import { refresh } from "../api/mutate";
import { token } from "../api/session";

const refreshMs = 500;

function refreshOn(query: DocumentNode, queries: string[]): Subscription {
  return client
    .subscribe({ query })
    .pipe(throttleTime(refreshMs, asyncScheduler, { leading: true, trailing: true }))
    .subscribe(() => refresh(queries));
}

/** Each event brings the unread counts into the cache, and has the list that it belongs in fetched, if that is shown. */
export function useLiveInbox(): void {
  useEffect(() => {
    if (!token) return;
    const subscription = refreshOn(NotificationReceivedDocument, ["Notifications", "Balance", "Entries"]);
    subscription.add(refreshOn(MessageReceivedDocument, ["Conversations", "Conversation"]));
    return () => subscription.unsubscribe();
  }, []);
}
