// Runs the set-ups in docs/clients.md as they are written there.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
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

for (const [i, [name, run]] of Object.entries(runners).entries()) {
  test(`${name} queries, mutates and subscribes`, async (t) => {
    const file = new URL(`../node_modules/.guide-${name}.mjs`, import.meta.url);
    const code = `const token = "${alice.token}";\n${common}${setUps[i]}\nexport { socket };`;
    writeFileSync(file, code.replace("http://localhost:8080", site.url));
    t.after(() => rmSync(file));
    const { client, socket } = await import(file);
    t.after(() => socket.dispose());

    const id = await alice.post(name);
    const ask = async (kind, fields) => (await run(client, kind, `${kind} Example { it: ${fields} }`)).data.it;
    assert.equal((await ask("query", "viewer { id user { id } }")).user.id, alice.id);
    assert.equal((await ask("mutation", `like(input: { id: "${id}" }) { likeable { id likeCount } }`)).likeable.likeCount, 1);
    assert.equal((await ask("subscription", `likeCountChanged(ids: ["${id}"]) { id isLiked }`)).isLiked, true);
  });
}
