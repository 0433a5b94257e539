import type { DocumentNode } from "@apollo/client";
import { useEffect } from "react";
import { asyncScheduler, distinctUntilChanged, map, merge, type Observable, type Subscription, share, throttleTime } from "rxjs";
import { client } from "../api/client";
import {
  ConversationDocument,
  ConversationsDocument,
  EntriesDocument,
  FollowRequestsDocument,
  MessageReceivedDocument,
  NotificationReceivedDocument,
  NotificationsDocument,
  ViewerChangedDocument,
  type ViewerChangedSubscription,
} from "../api/generated";
import { refresh } from "../api/refresh";
import { token } from "../api/session";

const refreshMs = 500;

function refreshOn(events: Observable<unknown>, queries: DocumentNode[]): Subscription {
  return events.pipe(throttleTime(refreshMs, asyncScheduler, { leading: true, trailing: true })).subscribe(() => refresh(queries));
}

/** Keeps the unread counts and the balance in the cache, and has the list that an event belongs in fetched, if that is shown. */
export function useLiveInbox(): void {
  useEffect(() => {
    if (!token) return;
    const viewer = client.subscribe({ query: ViewerChangedDocument }).pipe(share());
    const changesOf = (read: (viewer: ViewerChangedSubscription["viewerChanged"]) => number): Observable<unknown> =>
      viewer.pipe(
        map(({ data }) => data && read(data.viewerChanged)),
        distinctUntilChanged(),
      );
    const notifications = merge(
      client.subscribe({ query: NotificationReceivedDocument }),
      changesOf((now) => now.unreadNotificationCount),
    );
    const subscription = refreshOn(notifications, [NotificationsDocument, FollowRequestsDocument]);
    subscription.add(refreshOn(client.subscribe({ query: MessageReceivedDocument }), [ConversationsDocument, ConversationDocument]));
    subscription.add(
      refreshOn(
        changesOf((now) => now.unreadMessageCount),
        [ConversationsDocument],
      ),
    );
    subscription.add(
      refreshOn(
        changesOf((now) => now.wallet.version),
        [EntriesDocument],
      ),
    );
    return () => subscription.unsubscribe();
  }, []);
}
