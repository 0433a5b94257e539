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

test("without the app, a mailed link opens a page of its own", async (t) => {
  const site = await startSite("--web-app=off");
  t.after(site.close);
  await site.mutate("register", "RegisterInput", { username: "mei", password: "a long passphrase", email: "mei@example.com" });
  const page = await site.open(t, "/");
  await page.goto(await site.received(/http\S+#activate=\w+/));
  await page.button("Confirm").click();
  await page.sees("Your address is confirmed.");
});
