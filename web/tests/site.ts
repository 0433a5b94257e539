// The binary in RENAO, run in an empty directory as a new user runs it, and Chromium.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { lazyBrowser } from "./browser.ts";
import { withShortcuts } from "./page.ts";

export const binary = resolve(process.env.RENAO ?? "../renao");

export async function startSite(...flags) {
  const cwd = mkdtempSync(join(tmpdir(), "renao-"));
  const options = { cwd, env: { PATH: process.env.PATH, RENAO_LOG_LEVEL: "error" } };
  let server: ChildProcess;
  const browser = lazyBrowser();
  const site = {
    url: "http://127.0.0.1:0",

    async start() {
      server = spawn(binary, ["--addr", new URL(site.url).host, ...flags], { ...options, stdio: ["ignore", "pipe", "inherit"] });
      for await (const line of createInterface(server.stdout)) {
        const [, url] = /API +(\S+)\/graphql/.exec(line) ?? [];
        if (url) return Object.assign(site, { url });
      }
      assert.fail("the server did not start");
    },

    async stop() {
      if (server.kill("SIGINT")) await once(server, "exit");
    },

    async close() {
      await browser.close();
      await site.stop();
      rmSync(cwd, { recursive: true });
    },

    seed() {
      const [, username, password] = /username +(\S+)\s+password +(\S+)/.exec(execFileSync(binary, ["seed"], options));
      return { username, password };
    },

    /** Runs an operation that must succeed, as a user or else with the admin token. */
    async ask(query, variables = {}, as = { token: readFileSync(join(cwd, ".renao/admin-token"), "utf8").trim() }) {
      const headers = { "Content-Type": "application/json", Authorization: `Bearer ${as.token}` };
      const response = await fetch(`${site.url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
      const { data, errors } = await response.json();
      assert.equal(errors, undefined);
      return data;
    },

    async mutate(name, type, input, fields = "", as = undefined) {
      const data = await site.ask(
        `mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} userErrors { message } } }`,
        { input },
        as,
      );
      assert.deepEqual(data[name].userErrors, []);
      return data[name];
    },

    /** Waits for a mail or a code, takes it out of the outbox, and returns what matches the pattern. */
    async received(pattern) {
      const outbox = join(cwd, ".renao/outbox");
      for (let tries = 0; tries < 300; tries++) {
        for (const name of existsSync(outbox) ? readdirSync(outbox) : []) {
          const [found] = pattern.exec(readFileSync(join(outbox, name), "utf8").replaceAll("=\r\n", "").replaceAll("=3D", "=")) ?? [];
          if (!found) continue;
          rmSync(join(outbox, name));
          return found;
        }
        await sleep(100);
      }
      assert.fail(`nothing was sent that matches ${pattern}`);
    },

    async place(name, latitude = 0) {
      return (await site.mutate("createPlace", "CreatePlaceInput", { name, category: "food", latitude, longitude: 0 }, "place { id }"))
        .place.id;
    },

    /** A user with 100.00 in their wallet. */
    async user(username, role = undefined) {
      const { token, user } = await site.mutate(
        "issueSession",
        "IssueSessionInput",
        { externalId: username, username },
        "token user { id }",
      );
      await site.mutate("creditWallet", "WalletTransferInput", { userId: user.id, amount: "10000", idempotencyKey: username });
      if (role) await site.mutate("setRole", "SetRoleInput", { userId: user.id, role });
      const made = {
        token,
        id: user.id,
        do: (name, id) => site.mutate(name, "IdInput", { id }, "", made),
        post: async (body) => (await site.mutate("createPost", "CreatePostInput", { body }, "post { id }", made)).post.id,
        say: async (subjectId, body) =>
          (await site.mutate("createComment", "CreateCommentInput", { subjectId, body }, "comment { id }", made)).comment.id,
        message: (to, body) => site.mutate("sendMessage", "SendMessageInput", { recipientId: to.id, body }, "", made),
        viewer: async (fields) => (await site.ask(`{ viewer { ${fields} } }`, {}, made)).viewer,
      };
      return made;
    },

    /** A page of the app, for a user or else a visitor. */
    async open(t, path, user, { clockOffMs = 0, ...settings } = {}) {
      const storageState = user && {
        cookies: [],
        origins: [{ origin: site.url, localStorage: [{ name: "renao.token", value: user.token }] }],
      };
      const page = await browser.newPage(t, { storageState, ...settings });
      if (clockOffMs) await page.clock.setSystemTime(Date.now() + clockOffMs);
      await page.goto(`${site.url}/#${path}`);
      return withShortcuts(page);
    },
  };
  return site.start();
}
