// Watches a post through one client library while two users like it, and prints the events.
import assert from "node:assert/strict";
import * as sse from "graphql-sse";
import * as ws from "graphql-ws";
import WebSocket from "ws";

const [library, origin, id, watcher, other] = process.argv.slice(2);
const url = `${origin}/graphql`;

// Without retries, a connection that breaks fails the test.
const clients = {
  "graphql-ws": (auth) =>
    ws.createClient({ url: url.replace(/^http/, "ws"), webSocketImpl: WebSocket, connectionParams: auth, retryAttempts: 0 }),
  "graphql-sse": (auth) => sse.createClient({ url, singleConnection: false, headers: auth, retryAttempts: 0 }),
};
const connect = (token) => clients[library]({ Authorization: `Bearer ${token}` });
const [mine, theirs] = [connect(watcher), connect(other)];

// Mutations go through the library too, which must see one result and then the end.
async function mutate(client, field) {
  const query = `mutation ($id: ID!) { payload: ${field}(input: { id: $id }) { userErrors { code } } }`;
  const results = [];
  for await (const result of client.iterate({ query, variables: { id } })) results.push(result);
  assert.deepEqual(results, [{ data: { payload: { userErrors: [] } } }]);
}

// Each step waits for an event, since the server would merge a burst.
const steps = [[theirs, "like"], [mine, "like"], [mine, "unlike"]];
const events = [];
const query = "subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likeCount isLiked } }";
for await (const { data, errors } of mine.iterate({ query, variables: { id } })) {
  assert.equal(errors, undefined);
  events.push(data.likeCountChanged);
  if (!steps.length) break;
  await mutate(...steps.shift());
}
await Promise.all([mine.dispose(), theirs.dispose()]);
console.log(JSON.stringify(events));
