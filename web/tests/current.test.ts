// What is shown keeps up with what has happened, and every list goes on to its end.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "./site.ts";

const site = await startSite("--rate-limits=off");
after(site.close);

test("a follow and an unfollow show in the feed and the lists, also on going back", async (t) => {
  const [fan, star] = [await site.user("fan"), await site.user("star")];
  await star.post("from the star");
  const page = await site.open(t, "/", fan);
  await page.sees("Follow someone");
  await page.go("/user/star/followers");
  await page.sees("Nobody yet.");
  await page.button("Follow").click();
  await page.row("fan").waitFor();
  await page.goBack();
  await page.post("from the star").waitFor();

  await page.go("/user/fan/following");
  await page.row("star").getByRole("button", { name: "Unfollow" }).click();
  await page.sees("Nobody yet.");
  await page.goBack();
  await page.sees("Follow someone");
});

test("what is read in one tab is read in another", async (t) => {
  const [user, other] = [await site.user("twice"), await site.user("caller")];
  await other.do("follow", user.id);
  await other.message(user, "ring");
  const first = await site.open(t, "/notifications", user);
  const second = await first.tab("/notifications");
  await second.link("Notifications 1").waitFor();
  await second.getByLabel("Unread").waitFor();
  await first.button("Mark all read").click();
  await second.link("Notifications").waitFor();
  await second.getByLabel("Unread").waitFor({ state: "detached" });
  await second.link("Messages 1").waitFor();
  await first.go("/messages/caller");
  await second.link("Messages").waitFor();
});

test("a tab that nobody looks at marks nothing read", async (t) => {
  const [user, other] = [await site.user("away"), await site.user("waiting")];
  const page = await site.open(t, "/messages/waiting", user);
  const show = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await page.sees("Say hello.");
  await show("hidden");
  for (const body of ["are you there?", "hello?"]) {
    await other.message(user, body);
    await page.sees(body);
  }
  await page.link("Messages 2").waitFor();
  await show("visible");
  await page.link("Messages").waitFor();
});

test("a new message keeps the older pages of a conversation", async (t) => {
  const [user, other] = [await site.user("scroller"), await site.user("talker")];
  for (let i = 1; i <= 45; i++) await other.message(user, `line ${i}.`);
  const page = await site.open(t, "/messages/talker", user);
  for (const last of [26, 6, 1]) await page.getByText(`line ${last}.`).scrollIntoViewIfNeeded();
  await page.intercept("Conversation", (route) => (route.request().postDataJSON().variables.after ? route.abort() : route.continue()));
  await other.message(user, "line 46.");
  await page.sees("line 46.");
  assert.equal(await page.getByRole("listitem").count(), 46);
});

test("notifications and conversations keep their later pages when they change, and those are current", async (t) => {
  const user = await site.user("popular");
  const write = async (name) => {
    const other = await site.user(name);
    await other.post(`hello @popular, from ${name}`);
    await other.message(user, "hello");
  };
  for (let i = 10; i < 35; i++) await write(`pen${i}`);
  const page = await site.open(t, "/notifications", user);
  await page.link("Notifications 25").waitFor();
  const withoutLaterPages = (operation) =>
    page.intercept(operation, (route) => (route.request().postDataJSON().variables.after ? route.abort() : route.continue()));
  const rows = page.getByRole("main").getByRole("listitem");

  for (const last of [19, 24]) await rows.nth(last).scrollIntoViewIfNeeded();
  await withoutLaterPages("Notifications");
  await site.mutate("markNotificationsRead", "MarkNotificationsReadInput", {}, "", user);
  await page.getByLabel("Unread").first().waitFor({ state: "detached" });
  assert.equal(await rows.count(), 25);

  await page.go("/messages");
  await page.getByRole("heading", { name: "Messages" }).waitFor();
  for (const last of [19, 24]) await rows.nth(last).scrollIntoViewIfNeeded();
  await withoutLaterPages("Conversations");
  await write("pen35");
  await rows.first().getByText("pen35").waitFor();
  assert.equal(await rows.count(), 25);
});

test("a conversation can be read after the other account is deleted", async (t) => {
  const [user, other] = [await site.user("remaining"), await site.user("leaving")];
  await user.message(other, "my last words to you");
  await other.message(user, "farewell");
  await site.mutate("deleteAccount", "DeleteAccountInput", { userId: other.id, forfeitBalance: true });
  const lastWords = async () =>
    (await user.viewer("conversations { nodes { lastMessage { body } } }")).conversations.nodes[0].lastMessage.body;
  for (let tries = 0; tries < 300 && (await lastWords()); tries++) await sleep(100);
  const page = await site.open(t, "/messages", user);
  await page.row("Deleted account").getByRole("link").click();
  await page.locator(".bubble.mine").getByText("my last words to you").waitFor();
  await page.sees("Erased with its sender's account");
  assert.equal(await page.getByLabel("Write a message").count(), 0);
});

test("a reply's notification reaches the reply, however far down it is", async (t) => {
  const [author, asker, answerer] = [await site.user("author"), await site.user("asker"), await site.user("answerer")];
  const post = await author.post("a long thread");
  for (let i = 0; i < 25; i++) await author.say(post, "before");
  const question = await asker.say(post, "my question");
  for (let i = 0; i < 25; i++) await asker.say(question, "anyone?");
  await answerer.say(question, "the answer");
  const page = await site.open(t, "/notifications", asker, { viewport: { width: 390, height: 600 } });
  await page.getByText("answerer replied to you").click();
  await page.locator(".target:focus").getByText("the answer").waitFor();
  const { y, height } = await page.locator(".target").boundingBox();
  assert.ok(y >= 0 && y + height <= 600, `the reply is at ${y}`);
  await page.sees("my question");
});

test("opening a post is one view, whatever else is fetched", async (t) => {
  const user = await site.user("viewer");
  const post = await user.post("counted");
  for (let i = 1; i <= 45; i++) await user.say(post, `remark ${i}.`);
  const page = await site.open(t, "/more", user);
  let views = 0;
  page.on("request", (request) => {
    if (/^query[^{]*\{\s*(post|node)\(/.test(request.postDataJSON()?.query) && request.postDataJSON().variables.id === post) views++;
  });
  await page.go(`/post/${post}`);
  for (const last of [20, 40, 45]) await page.getByText(`remark ${last}.`).scrollIntoViewIfNeeded();
  await page.write("Write a comment", "one more");
  await page.button("Send").click();
  await page.link("Comments 46").waitFor();
  await page.choose("Order", "Newest first");
  await page.getByRole("listitem").first().getByText("one more").waitFor();
  assert.equal(views, 1);
});

test("people, vouchers, likers and reactions go on past their first page", async (t) => {
  const host = await site.user("host");
  const [post, place] = [await host.post("popular"), await site.place("Arcade")];
  for (let i = 10; i < 35; i++) {
    const user = await site.user(`crowd${i}`);
    await user.do("like", post);
    await site.mutate("react", "ReactionInput", { id: post, emoji: "🎉" }, "", user);
    await site.mutate("createVoucher", "CreateVoucherInput", { placeId: place, name: `Deal ${i}`, price: 1, faceValue: 2 });
  }
  const page = await site.open(t, "/search?q=crowd", host);
  await page.link("More people").click();
  for (const last of ["crowd29", "crowd34"]) await page.link(last).scrollIntoViewIfNeeded();

  await page.go(`/place/${place}`);
  await page.button("More vouchers").click();
  await page.sees("Deal 10");

  await page.go(`/post/${post}`);
  await page.menu(page.card("popular"), "Who liked it");
  for (const last of ["crowd15", "crowd10"]) await page.link(last).scrollIntoViewIfNeeded();
  await page.choose("Show", "🎉");
  await page.button("Show more").click();
  await page.link("crowd10").waitFor();
  assert.equal(await page.dialog.getByRole("link").count(), 25);
});

test("nearby keeps the position and the distance on going back, but not for the next user", async (t) => {
  await site.place("Here", 50);
  await site.place("Elsewhere", 60);
  const page = await site.open(t, "/places", await site.user("walker"), {
    geolocation: { latitude: 50.01, longitude: 0 },
    permissions: ["geolocation"],
  });
  await page.button("Use my location").click();
  await page.choose("Around you", "5 km");
  await page.getByRole("link", { name: /^Here/ }).click();
  await page.sees("No reviews yet.");
  await page.goBack();
  await page.sees("1.1 km");
  assert.equal(await page.getByLabel("Around you").inputValue(), "5000");

  await page.button("Sign out").click();
  await page.link("Join").waitFor();
  await page.go("/places");
  await page.getByLabel(/^Around (?!you)/).waitFor();
});

test("the check-in page turns to the new day at midnight", async (t) => {
  const page = await site.open(t, "/more", await site.user("owl"));
  const lastNight = { today: "2020-01-31", isCheckedIn: true };
  let asked = 0;
  await page.intercept("Streak", async (route) => {
    if (asked > 0 && Date.now() - asked > 2000) return route.continue();
    asked ||= Date.now();
    const { data } = await (await route.fetch()).json();
    const serverTime = new Date(Date.parse("2020-01-31T23:59:59Z") + Date.now() - asked);
    return route.fulfill({ json: { data: { serverTime, viewer: { ...data.viewer, ...lastNight } } } });
  });
  await page.go("/check-in");
  await page.button("See you tomorrow").waitFor();
  await page.sees("January 2020");
  await page.button("Check in").waitFor();
  await page.loses("January 2020");
});
