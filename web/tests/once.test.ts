// One intent is written once, and what was typed is not lost.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite();
after(site.close);

const balanceOf = async (user) => (await user.viewer("wallet { balance }")).wallet.balance;
const postsOf = async (user) => (await user.viewer("user { posts { nodes { body } } }")).user.posts.nodes.map(({ body }) => body);

/** Lets an operation reach the server, and reloads the page before it has the answer. */
async function reloadDuring(page, operation, start) {
  const written = Promise.withResolvers();
  await page.intercept(operation, (route) => route.fetch().then(written.resolve));
  await start();
  await written.promise;
  await page.intercept(operation, (route) => route.continue());
  await page.reload();
}

test("a double tap sends one packet, however quick or slow", async (t) => {
  const user = await site.user("tapper");
  const page = await site.open(t, "/wallet", user);
  const gaps = [0, 10, 40, 120, 300];
  for (const gap of gaps) {
    await page.go("/send-packet");
    await page.write("Amount", "1");
    await page.button("Send").hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.waitForTimeout(gap);
    }
    await page.sees("Nobody has opened it yet.");
  }
  await page.go("/send-packet");
  await page.write("Amount", "1");
  await page.locator("form").evaluate((form) => [1, 2, 3].map(() => form.requestSubmit()));
  await page.sees("Nobody has opened it yet.");
  assert.equal(await balanceOf(user), String(10_000 - 100 * (gaps.length + 1)));
  assert.equal((await postsOf(user)).length, gaps.length + 1);
});

test("a packet that is sent again after a reload is the same packet, in any tab", async (t) => {
  const user = await site.user("reloader");
  const page = await site.open(t, "/send-packet", user);
  await page.write("Amount", "10");
  await reloadDuring(page, "SendPacket", () => page.button("Send").click());
  await page.sees("This may have gone through");
  const other = await page.tab("/send-packet");
  await other.button("Send").click();
  await other.sees("0 of 5 opened, ¥0.00 of ¥10.00");
  await page.loses("This may have gone through");
  assert.equal(await page.getByLabel("Amount").inputValue(), "");
  assert.equal(await balanceOf(user), "9000");
  assert.deepEqual(await postsOf(user), ["First come, first served!"]);
});

test("an answer that comes while the page is being reloaded does not end the intent", async (t) => {
  const user = await site.user("impatient");
  const page = await site.open(t, "/send-packet", user);
  await page.write("Amount", "10");
  const [sending, answered] = [Promise.withResolvers(), Promise.withResolvers()];
  await page.intercept("SendPacket", sending.resolve);
  await page.button("Send").click();
  const held = await sending.promise;
  await page.intercept("SendPacket", (route) => route.continue());
  await page.intercept("Packet", (route) => route.abort().finally(answered.resolve));
  await page.route(`${site.url}/`, async (route) => {
    await held.continue();
    await answered.promise;
    await route.continue();
  });
  await page.reload();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.go("/send-packet");
  await page.link("You have just sent a packet of ¥10.00.").waitFor();
  await page.button("Send").click();
  await page.sees("Nobody has opened it yet.");
  assert.equal(await balanceOf(user), "9000");
});

test("a post, a comment, a message, a place and a voucher are each made once across a reload", async (t) => {
  const [user, friend] = [await site.user("writer", "ADMIN"), await site.user("friend")];
  const page = await site.open(t, "/", user);
  await page.write("What is going on?", "one post");
  await reloadDuring(page, "CreatePost", () => page.button("Publish").click());
  await page.button("Publish").click();
  await page.sees("Posted.");

  await page.post("one post").click();
  await page.write("Write a comment", "one comment");
  await reloadDuring(page, "CreateComment", () => page.button("Send").click());
  await page.sees("Posted.");

  await page.go("/messages/friend");
  await page.write("Write a message", "one message");
  await reloadDuring(page, "SendMessage", () => page.keyboard.press("Enter"));
  await page.getByRole("log").getByText("one message").waitFor();
  await page.loses("Sending…");

  await page.go("/admin");
  await page.button("New place").click();
  for (const label of ["Its name", "Category", "Latitude", "Longitude"]) await page.write(label, "1");
  await reloadDuring(page, "CreatePlace", () => page.button("Save").click());
  await page.button("New place").click();
  await page.confirm("Save");

  await page.button("New voucher").click();
  for (const label of ["Its name", "Price", "Worth"]) await page.write(label, "1");
  await reloadDuring(page, "CreateVoucher", () => page.button("Save").click());
  await page.button("New voucher").click();
  await page.confirm("Save");

  assert.deepEqual((await user.viewer("user { posts { nodes { commentCount } } }")).user.posts.nodes, [{ commentCount: 1 }]);
  assert.equal((await friend.viewer("unreadMessageCount")).unreadMessageCount, 1);
  const { places } = await site.ask("{ places { nodes { vouchers { nodes { price } } } } }");
  assert.deepEqual(places.nodes, [{ vouchers: { nodes: [{ price: "100" }] } }]);
});

test("a double tap on Follow follows", async (t) => {
  const user = await site.user("eager");
  await site.user("idol");
  const page = await site.open(t, "/user/idol", user);
  await page.button("Follow").click();
  await page.button("Unfollow").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.link("Followers").click();
  await page.row("eager").waitFor();
  assert.equal((await user.viewer("user { followingCount }")).user.followingCount, 1);
});

test("messages that are typed quickly stay apart and in order, and one that fails waits", async (t) => {
  const [fast, slow] = [await site.user("fast"), await site.user("slow")];
  const page = await site.open(t, "/messages/slow", fast);
  const held = Promise.withResolvers();
  await page.intercept("SendMessage", (route) => held.promise.then(() => route.continue()));
  await page.getByLabel("Write a message").pressSequentially("one\ntwo\ntwo\nthree\n");
  held.resolve();
  await page.getByRole("log").getByText("three").waitFor();

  await page.intercept("SendMessage", (route) => route.abort());
  await page.getByLabel("Write a message").pressSequentially("four\nfive\n");
  await page.sees("The server is not answering");
  assert.equal(await page.button("Edit").count(), 0, "it may have arrived");
  await page.unrouteAll({ behavior: "wait" });
  await page.button("Try again").click();
  await page.getByRole("log").getByText("five").waitFor();

  await page.write("Write a message", "x".repeat(5001));
  await page.keyboard.press("Enter");
  await page.sees("The limit is 5,000 characters.");
  await page.button("Edit").click();
  assert.equal((await page.getByLabel("Write a message").inputValue()).length, 5001);

  const { conversations } = await slow.viewer("conversations { nodes { messages { nodes { body } } } }");
  assert.deepEqual(conversations.nodes[0].messages.nodes.map(({ body }) => body).reverse(), ["one", "two", "two", "three", "four", "five"]);
});

test("what is typed during a save is kept, and a message from days ago is not sent by itself", async (t) => {
  const [user, other] = [await site.user("editor"), await site.user("forgotten")];
  const page = await site.open(t, `/post/${await user.post("first")}`, user);
  const saving = Promise.withResolvers();
  await page.intercept("UpdatePost", saving.resolve);
  await page.menu(page.card("first"), "Edit");
  await page.write("Text", "second");
  await page.button("Save").click();
  await page.write("Text", "second, and more");
  await (await saving.promise).continue();
  await page.sees("Saved.");
  await page.menu(page.card("second"), "Edit");
  assert.equal(await page.getByLabel("Text", { exact: true }).inputValue(), "second, and more");

  await page.intercept("SendMessage", () => {});
  await page.go("/messages/forgotten");
  await page.getByLabel("Write a message").pressSequentially("old news\n");
  await page.sees("Sending…");
  await page.clock.setSystemTime(Date.now() + 2 * 86_400_000);
  await page.reload();
  await page.sees("This has waited for a day.");
  assert.equal((await other.viewer("unreadMessageCount")).unreadMessageCount, 0);
});

test("drafts outlive navigation and a reload, each in its own box, and go at signing out", async (t) => {
  const [user, other] = [await site.user("drafter"), await site.user("reader")];
  const post = await other.post("answer me");
  await other.say(post, "and me");
  const boxes = [
    ["/", "What is going on?"],
    [`/post/${post}`, "Write a comment"],
    [`/post/${post}`, "Write a reply"],
    ["/messages/reader", "Write a message"],
    ["/send-packet", "Greeting"],
    ["/account/profile", "About you"],
  ];
  const page = await site.open(t, "/", user);
  for (const [path, label] of boxes) {
    await page.go(path);
    if (label === "Write a reply") await page.button("Reply").click();
    await page.write(label, `draft of ${label}`);
  }
  await page.reload();
  for (const [path, label] of boxes) {
    await page.go(path);
    assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), `draft of ${label}`);
  }
  await page.button("Sign out").click();
  await page.link("Join").waitFor();
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});
