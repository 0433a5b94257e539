// Runs the set-ups in docs/clients.md as they are written there.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gql } from "@apollo/client";
import { firstValueFrom } from "rxjs";
import { startSite } from "./site.ts";

const site = await startSite();
after(site.close);
const alice = await site.user("alice");

const guide = readFileSync(new URL("../../docs/clients.md", import.meta.url), "utf8");
const [common, ...setUps] = [...guide.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

// Each returns an operation's first result, in the order of the guide.
const runners = {
  Apollo: (client, kind, text) =>
    ({
      query: () => client.query({ query: gql(text) }),
      mutation: () => client.mutate({ mutation: gql(text) }),
      subscription: () => firstValueFrom(client.subscribe({ query: gql(text) })),
    })[kind](),
  urql: (client, kind, text) => new Promise((resolve) => client[kind](text, {}).subscribe(resolve)),
  Relay: (client, operationKind, text) => client.getNetwork().execute({ operationKind, text, metadata: {} }, {}, {}).toPromise(),
};

// Under node_modules, where its imports resolve. Node strips no types there, so policies.js also proves to be plain JavaScript.
async function setUp(t, index, user) {
  const folder = mkdtempSync(fileURLToPath(new URL("../node_modules/.guide-", import.meta.url)));
  t.after(() => rmSync(folder, { recursive: true }));
  const code = `const token = "${user.token}";\n${common}${setUps[index]}\nexport { socket };`;
  writeFileSync(join(folder, "client.js"), code.replace("http://localhost:8080", site.url));
  writeFileSync(join(folder, "package.json"), `{ "type": "module" }`);
  copyFileSync(new URL("../src/api/policies.ts", import.meta.url), join(folder, "policies.js"));
  const { client, socket } = await import(join(folder, "client.js"));
  t.after(() => socket.dispose());
  return client;
}

for (const [i, [name, run]] of Object.entries(runners).entries()) {
  test(`${name} queries, mutates and subscribes`, async (t) => {
    const client = await setUp(t, i, alice);
    const id = await alice.post(name);
    const ask = async (kind, fields) => (await run(client, kind, `${kind} Example { it: ${fields} }`)).data.it;
    assert.equal((await ask("query", "viewer { id user { id } }")).user.id, alice.id);
    assert.equal((await ask("mutation", `like(input: { id: "${id}" }) { likeable { id likeCount } }`)).likeable.likeCount, 1);
    assert.equal((await ask("subscription", `likeCountChanged(ids: ["${id}"]) { id isLiked }`)).isLiked, true);
  });
}

// Jobs fill feeds and notifications. Asks past the cache until they have.
async function awaitAnswer(client, query, isThere) {
  for (let i = 0; !isThere((await client.query({ query, fetchPolicy: "no-cache" })).data); i++) {
    assert.ok(i < 100, "the jobs did not run");
    await setTimeout(100);
  }
}

test("Apollo's cache pages a feed", async (t) => {
  const [reader, writer] = [await site.user("reader"), await site.user("writer")];
  await reader.do("follow", writer.id);
  for (const body of ["1", "2", "3", "4", "5"]) await writer.post(body);
  const client = await setUp(t, 0, reader);
  const query = gql`query ($first: Int! = 20, $after: String) {
    viewer { id feed(first: $first, after: $after) { edges { cursor node { id body } } pageInfo { endCursor hasNextPage } } } }`;
  await awaitAnswer(client, query, ({ viewer }) => viewer.feed.edges.length === 5);

  const watched = client.watchQuery({ query, variables: { first: 2 } });
  await watched.reobserve();
  const cached = () => client.readQuery({ query, variables: { first: 2 } }).viewer.feed;
  for (const length of [2, 4]) {
    assert.equal(cached().edges.length, length);
    await watched.fetchMore({ variables: { after: cached().pageInfo.endCursor } });
  }
  assert.equal(
    cached()
      .edges.map(({ node }) => node.body)
      .join(""),
    "54321",
  );
  assert.equal(cached().pageInfo.hasNextPage, false);
});

test("Apollo's cache matches fragments in node and in a notification's subject", async (t) => {
  const author = await site.user("author");
  const id = await author.post("liked");
  await alice.do("like", id);
  await alice.do("follow", author.id);
  const client = await setUp(t, 0, author);

  const node = gql`{ node(id: "${id}") { ... on Node { id } ... on Likeable { likeCount } ... on Post { body } } }`;
  await client.query({ query: node });
  assert.deepEqual(client.readQuery({ query: node }).node, { __typename: "Post", id, likeCount: 1, body: "liked" });

  const query = gql`query ($kind: NotificationKind) { viewer { id notifications(kind: $kind) { edges { node { id subject { ...Named } } } } } }
    fragment Named on Node { id ... on Post { body } ... on User { username } }`;
  await awaitAnswer(client, query, ({ viewer }) => viewer.notifications.edges.length === 2);
  for (const kind of ["LIKE", "FOLLOW"]) await client.query({ query, variables: { kind } });
  const subjects = (kind) => client.readQuery({ query, variables: { kind } }).viewer.notifications.edges.map(({ node }) => node.subject);
  assert.deepEqual(subjects("LIKE"), [{ __typename: "Post", id, body: "liked" }]);
  assert.deepEqual(subjects("FOLLOW"), [{ __typename: "User", id: author.id, username: "author" }]);
});
