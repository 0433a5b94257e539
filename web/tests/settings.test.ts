// The app on sites whose settings are not the defaults.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./site.ts";

test("a closed site leads visitors to sign in, and offers only what it allows", async (t) => {
  const site = await startSite("--reading=members", "--registration=closed", "--posting=backend", "--playground=off", "--reactions=off");
  t.after(site.close);
  await site.mutate("upsertPost", "UpsertPostInput", { externalId: "1", title: "Dumplings", url: "https://example.com/1" });
  const visitor = await site.open(t, "/newest");
  await visitor.link("Forgot your password?").waitFor();
  assert.equal(await visitor.getByRole("link", { name: /Register|playground/ }).count(), 0);

  const member = await site.open(t, "/newest", await site.user("member"));
  assert.equal(await member.link("Dumplings").getAttribute("href"), "https://example.com/1");
  assert.equal(await member.getByRole("button", { name: /^(Publish|React)$/ }).count(), 0);
  await Promise.all([visitor.close(), member.close()]);
});
