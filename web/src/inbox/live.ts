import type { DocumentNode } from "@apollo/client";
import { useEffect } from "react";
import { asyncScheduler, type Subscription, throttleTime } from "rxjs";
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
} from "../api/generated";
import { refresh } from "../api/refresh";
import { token } from "../api/session";

const refreshMs = 500;

function refreshOn(query: DocumentNode, queries: DocumentNode[]): Subscription {
  return client
    .subscribe({ query })
    .pipe(throttleTime(refreshMs, asyncScheduler, { leading: true, trailing: true }))
    .subscribe(() => refresh(queries));
}

/** Keeps the unread counts and the balance in the cache, and has the list that an event belongs in fetched, if that is shown. */
export function useLiveInbox(): void {
  useEffect(() => {
    if (!token) return;
    const subscription = refreshOn(NotificationReceivedDocument, [NotificationsDocument, FollowRequestsDocument]);
    subscription.add(refreshOn(ViewerChangedDocument, [EntriesDocument, NotificationsDocument, ConversationsDocument]));
    subscription.add(refreshOn(MessageReceivedDocument, [ConversationsDocument, ConversationDocument]));
    return () => subscription.unsubscribe();
  }, []);
}
