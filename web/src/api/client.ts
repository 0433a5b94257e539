import { ApolloClient, ApolloLink, CombinedGraphQLErrors, HttpLink, makeVar } from "@apollo/client";
import { ErrorLink } from "@apollo/client/link/error";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { CloseCode, createClient } from "graphql-ws";
import { retry } from "rxjs";
import { cache, keepNewest } from "./cache";
import { keepTime } from "./clock";
import { keepLength } from "./keepLength";
import { authorization, sessionEnded } from "./session";

const endpoint = new URL("graphql", location.href).href;
const requestTimeoutMs = 20_000;
const resubscribeMs = 5000;

/** Hearts, packets and vouchers are sent again on a reconnect. What these queries show is not. */
const missable = new Set(["Site", "Notifications", "Conversations", "Conversation", "Balance", "Entries", "Streak"]);

export const offline = makeVar(false);

function catchUp(): void {
  client
    .refetchQueries({
      include: "active",
      onQueryUpdated: (query) => missable.has(query.queryName ?? "") || !!query.getCurrentResult().error,
    })
    .catch(() => {}); // each screen shows its own error
}

const socket = createClient({
  url: endpoint.replace(/^http/, "ws"),
  connectionParams: authorization,
  lazy: false,
  retryAttempts: Number.POSITIVE_INFINITY,
  shouldRetry: () => true,
  // At random, or a restarted node would have all its clients back at once.
  retryWait: (tries) => new Promise((resume) => setTimeout(resume, Math.min(500 * 2 ** tries, 5000) * (0.5 + Math.random()))),
  on: {
    closed: (event) => ((event as CloseEvent).code === CloseCode.Forbidden ? sessionEnded() : offline(true)),
    connected: () => {
      if (offline()) setTimeout(catchUp); // after the subscriptions have been sent
      offline(false);
    },
  },
});

const resubscribe = new ApolloLink((operation, forward) => forward(operation).pipe(retry({ delay: resubscribeMs })));

export const client = new ApolloClient({
  cache,
  link: ApolloLink.from([
    keepLength,
    keepNewest,
    keepTime,
    new ErrorLink(({ error }) => {
      if (CombinedGraphQLErrors.is(error) && error.errors[0]?.extensions?.code === "UNAUTHENTICATED") sessionEnded();
    }),
    ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      resubscribe.concat(new GraphQLWsLink(socket)),
      new HttpLink({
        uri: endpoint,
        headers: authorization,
        fetch: (url, init) =>
          fetch(url, { ...init, signal: AbortSignal.any([AbortSignal.timeout(requestTimeoutMs), ...(init?.signal ? [init.signal] : [])]) }),
      }),
    ),
  ]),
});
