import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite();
after(site.close);
const [alice, bob] = [await site.user("alice"), await site.user("bob")];

test("mentions and tags are suggested, and they and links can be clicked", async (t) => {
  await alice.post("lit #lanterns");
  await bob.post("more #lanterns");
  const page = await site.open(t, "/", alice);
  const box = page.getByLabel("What is going on?");
  await box.pressSequentially("ask @bo");
  await page.getByRole("option", { name: /@bob/, selected: true }).waitFor();
  await box.press("Enter");
  await box.pressSequentially("about #lan");
  await page.getByRole("option", { name: "#lanterns" }).click();
  await box.pressSequentially("at https://example.com/a javascript:alert(1)");
  assert.equal(await box.inputValue(), "ask @bob about #lanterns at https://example.com/a javascript:alert(1)");
  await box.press("Control+Enter");

  const links = page.card("ask @bob").locator(".excerpt a");
  await links.first().waitFor();
  assert.deepEqual(await links.evaluateAll((all) => all.map((a) => a.getAttribute("href"))), [
    "#/user/bob",
    "#/tag/lanterns",
    "https://example.com/a",
  ]);
  await links.nth(1).click();
  await page.card("more #lanterns").waitFor();
  await page.button("Follow").click();
  await page.sees("Followers: 1");
  await page.goBack();
  await page.card("more #lanterns").waitFor();
  await page.link("Search").click();
  for (const name of ["Trending", "Tags that you follow"]) await page.getByRole("region", { name }).getByText("#lanterns").waitFor();
});

test("a post is edited and hidden from visitors by keyboard alone", async (t) => {
  const path = `/post/${await alice.post("first words")}`;
  const page = await site.open(t, path, alice);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());
  async function tabTo(name) {
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 40, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
  }
  await page.sees("first words");
  await tabTo("Options");
  await page.keyboard.press("Enter");
  await page.button("Edit").waitFor();
  await tabTo("Edit");
  await page.keyboard.press("Enter");
  await tabTo("Text");
  await page.keyboard.press("End");
  await page.keyboard.type(", and more");
  await tabTo("EveryoneFollowers");
  await page.keyboard.press("ArrowDown");
  await tabTo("Save");
  await page.keyboard.press("Enter");
  await page.sees("edited · for followers");
  await page.post("first words, and more").waitFor();
  await page.dialog.waitFor({ state: "hidden" });
  assert.equal(await focused(), "Options");
  await (await site.open(t, path)).sees("This is not here");
});

test("reactions arrive live, and a bookmark, a followed post and an edited comment are kept", async (t) => {
  const post = await alice.post("worth keeping");
  await bob.say(post, "a typpo");
  const [hers, his] = [await site.open(t, `/post/${post}`, alice), await site.open(t, `/post/${post}`, bob)];
  await his.card("worth keeping").getByLabel("React").click();
  await his.button("🎉").click();
  await hers.button("🎉 1").click();
  await his.getByRole("button", { name: "🎉 2", pressed: true }).click();
  await hers.getByRole("button", { name: "🎉 1", pressed: true }).waitFor();

  await his.menu(his.row("a typpo"), "Edit");
  await his.write("Text", "no typo");
  await his.confirm("Save");
  await his.row("no typo").getByText("edited").waitFor();
  await his.menu(his.card("worth keeping"), "Follow its comments");
  await his.button("Bookmark").click();
  await his.getByRole("button", { name: "Bookmark", pressed: true }).waitFor();
  await his.link("Bookmarks").click();
  await his.post("worth keeping").waitFor();
  await his.link("Liked").click();
  await his.sees("No posts yet.");
  await his.link("Followed").click();
  await his.post("worth keeping").waitFor();
});

test("muting and blocking take a person's posts away until they are undone", async (t) => {
  const reader = await site.user("reader");
  await (await site.user("loud")).post("noise");
  await (await site.user("rude")).post("insult");
  const page = await site.open(t, "/newest", reader);
  await page.menu(page.card("noise"), "Mute @loud");
  await page.loses("noise");
  await page.menu(page.card("insult"), "Block @rude");
  await page.loses("insult");
  await page.go("/account/muted");
  await page.button("Unmute").click();
  await page.sees("You have muted nobody.");
  await page.go("/account/blocked");
  await page.button("Unblock").click();
  await page.sees("You have blocked nobody.");
  await page.evaluate(() => history.go(-2));
  await page.post("noise").waitFor();
  await page.post("insult").waitFor();

  await page.post("noise").click();
  await page.sees("No comments yet.");
  await page.menu(page.card("noise"), "Mute @loud");
  await page.dialog.waitFor({ state: "hidden" });
  await page.post("noise").waitFor();
});

test("a packet for named people counts down by the server's clock, and then opens", async (t) => {
  const page = await site.open(t, "/send-packet", alice, { timezoneId: "Asia/Shanghai" });
  await page.write("Amount", "6");
  await page.choose("For", "People I name");
  await page.write("People", "bo");
  await page.getByRole("button", { name: /^@bob/ }).click();
  await page.write("Opens at", new Date(Date.now() + (8 + 2.5) * 3_600_000).toISOString().slice(0, 16));
  await page.button("Send").click();
  await page.sees(/Opens in 02:(29|30):/);
  await (await site.open(t, new URL(page.url()).hash.slice(1), await site.user("unnamed"))).sees("This is not here");

  const his = await site.open(t, "/notifications", bob, { clockOffMs: 3_600_000 });
  await his.sees("alice sent you a red packet");
  const terms = { idempotencyKey: "soon", totalAmount: 500, shareCount: 1, audience: "RECIPIENTS", recipientIds: [bob.id] };
  const { redPacket } = await site.mutate(
    "sendRedPacket",
    "SendRedPacketInput",
    { ...terms, startsAt: new Date(Date.now() + 4000) },
    "redPacket { id }",
    alice,
  );
  await his.go(`/packet/${redPacket.id}`);
  await his.sees(/Opens in 00:00:0/);
  await his.button("Open").click();
  await his.sees("It is in your wallet.");
});
