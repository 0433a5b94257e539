import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite("--first-day-post-allowance=100/3h");
after(site.close);
const [alice, bob] = [await site.user("alice"), await site.user("bob")];

test("a visitor who taps a heart registers, and comes back to the post", async (t) => {
  const page = await site.open(t, `/post/${await alice.post("for members")}`);
  await page.button("Like 0").click();
  await page.link("New here? Register").click();
  await page.write("Password", "a long passphrase");
  await page.write("Username", "ALICE");
  await page.keyboard.press("Enter");
  await page.sees("That name is taken.");
  await page.write("Username", "小明");
  await page.keyboard.press("Enter");
  await page.button("Like 0").click();
  await page.seesHeart(1, true);

  await page.button("Sign out").click();
  await page.link("Sign in").click();
  await page.write("Username", "小明");
  await page.write("Password", "a long passphrase");
  await page.keyboard.press("Enter");
  await page.sees("Follow someone");
});

test("a session that ends elsewhere leads to signing in", async (t) => {
  const user = await site.user("leaver");
  const page = await site.open(t, "/wallet", user);
  await page.sees("Balance ¥100.00");
  await site.mutate("endSessions", "EndSessionsInput", { userId: user.id });
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});

test("markup shows as text in a post, a comment and a search", async (t) => {
  const markup = `<img src=x onerror="throw new Error('it ran')">`;
  const page = await site.open(t, "/", alice);
  await page.write("What is going on?", markup);
  await page.button("Publish").click();
  await page.post(markup).click();
  await page.write("Write a comment", markup);
  await page.button("Send").click();
  await page.getByRole("listitem").getByText(markup).waitFor();
  await page.link("Search").click();
  await page.write("Search", "onerror");
  for (let tries = 0; tries < 50 && !(await page.locator("mark").count()); tries++) {
    await page.button("Search").click();
    await page.waitForTimeout(200);
  }
  assert.equal(await page.post(markup).locator("mark").innerText(), "onerror");
  assert.equal(await page.locator("main img").count(), 0);
});

test("a post takes images and replies, and a retry makes it once", async (t) => {
  const page = await site.open(t, "/", await site.user("painter"));
  await page.getByLabel("Images").setInputFiles({ name: "page.png", mimeType: "image/png", buffer: await page.screenshot() });
  await page.button("Remove image").waitFor();
  await page.write("What is going on?", "look");
  await page.route("**/graphql", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.button("Publish").click();
  await page.sees("The server is not answering");
  await page.button("Publish").click();
  await page.post("look").waitFor();
  assert.equal(await page.getByRole("article").count(), 1);
  await page.waitForFunction((image) => image.naturalWidth === 1280, await page.getByAltText("Image 1").elementHandle());

  await page.post("look").click();
  await page.write("Write a comment", "first");
  await page.keyboard.press("Control+Enter");
  await page.button("Reply").click();
  await page.write("Write a reply", "second");
  await page.keyboard.press("Control+Enter");
  await page.sees("@painter second");
  await page.link("Comments 2").waitFor();

  await page.menu(page.card("look"), "Delete");
  await page.sees("This is not here");
  await page.link("Home").click();
  await page.sees("Follow someone");
});

test("a list scrolls to its end, and going back keeps the place", async (t) => {
  const writer = await site.user("writer");
  for (let i = 1; i <= 45; i++) await writer.post(`number ${i}`);
  const page = await site.open(t, "/", writer);
  for (const last of [26, 6, 1]) await page.post(`number ${last}`).scrollIntoViewIfNeeded();
  assert.equal(await page.getByRole("article").count(), 45);
  await page.post("number 1").click();
  await page.sees("No comments yet.");
  await page.goBack();
  await page.waitForFunction(() => scrollY > 3000);
  assert.equal(await page.getByRole("article").count(), 45);
});

test("a profile shows who is mutual, and whom both follow", async (t) => {
  const { id } = await site.user("star");
  await Promise.all([alice.do("follow", id), bob.do("follow", id), bob.do("follow", alice.id)]);
  const page = await site.open(t, "/user/bob", alice);
  await page.sees("Follows you");
  await page.button("Follow back").click();
  await page.sees("Mutual");
  await page.link("In common").click();
  await page.link("star").waitFor();
  await page.link("Followers").click();
  await page.getByRole("listitem").getByRole("link", { name: "alice" }).waitFor();
});

test("a refused packet names the cause, and leaves no post", async (t) => {
  const page = await site.open(t, "/send-packet", await site.user("giver"));
  for (const [amount, cause] of [
    ["1,000", "without commas"],
    ["1.005", "like 88.00"],
    ["0.04", "too little for so many"],
    ["100.01", "holds too little"],
    ["٠٫٠٤", "too little for so many"],
  ]) {
    await page.write("Amount", amount);
    await page.button("Send").click();
    await page.sees(cause);
  }
  await page.link("Home").click();
  await page.sees("Follow someone");
});

test("a packet whose answer is lost is paid once, even if it is edited", async (t) => {
  const page = await site.open(t, "/send-packet", await site.user("unsure"));
  await page.write("Amount", "10");
  await page.write("A post to go with it", "");
  await page.intercept("SendPacket", (route) => route.fetch().then(() => route.abort()));
  await page.button("Send").click();
  await page.sees("The server is not answering");
  await page.unrouteAll({ behavior: "wait" });
  await page.write("Greeting", "again");
  await page.button("Send").click();
  await page.sees("An earlier attempt went through");
  await page.link("Wallet").click();
  await page.sees("Balance ¥90.00");
});

test("a reply shows at once past the first page, and goes when deleted", async (t) => {
  const post = await alice.post("busy");
  const top = await alice.say(post, "top");
  for (let i = 1; i <= 11; i++) await alice.say(top, `reply ${i}`);
  const page = await site.open(t, `/post/${post}`, bob);
  await page.button("Reply").first().click();
  await page.write("Write a reply", "mine");
  await page.keyboard.press("Control+Enter");
  await page.link("Comments 13").waitFor();
  await page.locator(".replies").getByText("mine").waitFor();
  await page.button("More replies").click();
  await page.sees("reply 11");
  assert.equal(await page.getByText("mine").count(), 1);
  await page.menu(page.locator(".replies .remark", { hasText: "mine" }), "Delete");
  await page.link("Comments 12").waitFor();
  await page.getByText("mine").waitFor({ state: "detached" });
  await page.sees("reply 11");
});

test("a draft outlives a change of tab, and each tab asks again", async (t) => {
  const page = await site.open(t, "/newest", bob);
  await page.write("What is going on?", "draft");
  await page.link("Hot").click();
  await alice.post("meanwhile");
  await page.link("Newest").click();
  await page.post("meanwhile").waitFor();
  assert.equal(await page.getByLabel("What is going on?").inputValue(), "draft");
});

test("a flash sale opens by the server's clock, and sells out live", async (t) => {
  const shop = { name: "Stall", category: "food", latitude: 10, longitude: 20 };
  const { place } = await site.mutate("createPlace", "CreatePlaceInput", shop, "place { id }");
  const page = await site.open(t, "/places", alice, {
    geolocation: { latitude: 10.01, longitude: 20 },
    permissions: ["geolocation"],
    clockOffMs: -3_600_000,
  });
  await page.button("Use my location").click();
  await page.sees("1.1 km");
  const terms = { placeId: place.id, price: "500", faceValue: "900", stock: 2 };
  const { voucher } = await site.mutate(
    "createVoucher",
    "CreateVoucherInput",
    { ...terms, name: "Now", startsAt: new Date(Date.now() + 2000) },
    "voucher { id }",
  );
  await site.mutate("createVoucher", "CreateVoucherInput", { ...terms, name: "Later", startsAt: new Date(Date.now() + 600_000) });
  await page.getByRole("link", { name: /^Stall/ }).click();
  await page.sees(/Starts in 00:09:/);
  await page.button("Buy").click();
  await page.sees("1 of 2 left");
  await site.mutate("buyVoucher", "BuyVoucherInput", { id: voucher.id }, "", bob);
  await page.sees("0 of 2 left");
  await page.link("Bought").click();
  await page.sees("Now · Stall");
  await page.sees(/\w{4}-\w{4}-\w{4}/);
});

test("checking in marks today, and the language and the theme are kept", async (t) => {
  const page = await site.open(t, "/check-in", bob);
  await page.button("Check in").click();
  await page.sees("Days in a row 1");
  await page.locator("[aria-current=date]").getByText("Checked in").waitFor();
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.button("Theme").click();
  await page.button("中文").click();
  await page.sees("连续签到天数 1");
  assert.notEqual(await background(), light);
});
