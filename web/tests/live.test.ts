import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite();
after(site.close);
const [alice, bob, carol] = [await site.user("alice"), await site.user("bob"), await site.user("carol")];

const isLike = (route) => route.request().postDataJSON().operationName === "Like";

test("one likes, and the other's count moves", async (t) => {
  const path = `/post/${await alice.post("tap me")}`;
  const [hers, his] = [await site.open(t, path, alice), await site.open(t, path, bob)];
  await his.button("Like 0").click();
  await hers.seesHeart(1, false);
  await hers.button("Like 1").press("Space");
  await his.seesHeart(2, true);
  await his.button("Like 2").click({ clickCount: 3 });
  await hers.seesHeart(1, true);
  await his.reload();
  await his.seesHeart(1, false);
});

test("a heart answers at once, moves while it waits, and rolls back", async (t) => {
  const post = await alice.post("slow");
  const page = await site.open(t, `/post/${post}`, bob);
  const held = Promise.withResolvers();
  await page.route("**/graphql", (route) => (isLike(route) ? held.resolve(route) : route.continue()));
  await page.button("Like 0").click();
  await page.seesHeart(1, true);
  await carol.do("like", post);
  await page.seesHeart(2, true);
  await (await held.promise).abort();
  await page.sees("The server is not answering");
  await page.seesHeart(1, false);
});

test("a late answer does not set a heart back", async (t) => {
  const post = await alice.post("late");
  const page = await site.open(t, `/post/${post}`, bob);
  const held = Promise.withResolvers();
  await page.route("**/graphql", async (route) => (isLike(route) ? held.resolve([route, await route.fetch()]) : route.continue()));
  await page.button("Like 0").click();
  const [route, response] = await held.promise;
  assert.equal((await response.json()).data.payload.likeable.likeCount, 1);
  await Promise.all([alice.do("like", post), carol.do("like", post)]);
  await page.seesHeart(3, true);

  // The unlike is sent only once the late answer has been taken in, and is then never answered.
  await page.button("Like 3").click();
  const unlike = Promise.withResolvers();
  await page.route("**/graphql", unlike.resolve);
  await route.fulfill({ response });
  await (await unlike.promise).abort();
  await page.sees("The server is not answering");
  await page.seesHeart(3, true);
});

async function sendPacket(page, amount, shares) {
  await page.write("Amount", amount);
  await page.write("Shares", shares);
  await page.button("Send").click();
  await page.sees("Nobody has opened it yet.");
  return new URL(page.url()).hash.slice(1);
}

test("two race for a one-share packet, and one wins", async (t) => {
  const sender = await site.open(t, "/send-packet", carol);
  const path = await sendPacket(sender, "8.80", "1");
  const rivals = [await site.open(t, path, alice), await site.open(t, path, bob)];

  // Both have tapped before either claim reaches the server.
  const claims = [];
  for (const page of rivals) {
    await page.button("Open").waitFor();
    await page.route("**/graphql", (route) => {
      if (route.request().postDataJSON().operationName !== "Claim") return route.continue();
      if (claims.push(route) === 2) return Promise.all(claims.map((claim) => claim.continue()));
    });
    await page.button("Open").click();
  }
  const outcomes = await Promise.all(rivals.map((page) => page.getByText(/It is in your wallet|Too slow/).innerText()));
  assert.deepEqual(outcomes.toSorted(), ["It is in your wallet.", "Too slow: it is empty."]);
  await sender.sees("1 of 1 opened, ¥8.80 of ¥8.80.");
  const winner = rivals[outcomes.indexOf("It is in your wallet.")];
  await winner.link("Wallet").click();
  await winner.sees("Balance ¥108.80");
});

test("claims arrive live, and the browser recomputes them from the seed", async (t) => {
  const page = await site.open(t, "/send-packet", alice);
  const id = (await sendPacket(page, "５０", "3")).split("/").at(-1);
  const amounts = [];
  for (const [i, user] of [bob, carol, alice].entries()) {
    const { claim } = await site.mutate("claimRedPacket", "ClaimRedPacketInput", { id }, "claim { amount }", user);
    amounts.push(`¥${(claim.amount / 100).toFixed(2)}`);
    await page.getByRole("listitem").nth(i).getByText(amounts[i]).waitFor();
  }
  await page.getByRole("listitem").getByText("Luckiest").waitFor();
  await page.getByText("Was it fair?").click();
  await page.button("Recompute the shares").click();
  await page.sees("gives every share below");
  assert.deepEqual(
    await page.getByText("recomputed:").allInnerTexts(),
    amounts.map((amount) => `recomputed: ${amount}`),
  );
});

test("notifications and messages arrive with their badges", async (t) => {
  const [dora, emil] = [await site.user("dora"), await site.user("emil")];
  const [hers, his] = [await site.open(t, "/notifications", dora), await site.open(t, "/user/dora", emil)];
  await his.button("Follow").click();
  await hers.link("Notifications 1").waitFor();
  await hers.sees("emil followed you");
  await hers.button("Mark all read").click();
  await hers.link("Notifications").waitFor();

  await his.link("Message").click();
  await his.write("Write a message", "hello");
  await his.keyboard.press("Enter");
  await hers.link("Messages 1").click();
  await hers.getByText("hello").click();
  await hers.link("Messages").waitFor();
  await hers.write("Write a message", "你好");
  await hers.button("Send").click();
  await his.sees("你好");
});

test("the server restarts, and the page recovers without a reload", async (t) => {
  const fay = await site.user("fay");
  const post = await fay.post("still here");
  const page = await site.open(t, `/post/${post}`, fay);
  await page.seesHeart(0, false);
  let loads = 0;
  page.on("load", () => loads++);

  await site.stop();
  await page.sees("The connection is lost");
  await site.start();
  await bob.do("like", post);
  await page.seesHeart(1, false);
  await page.link("Notifications 1").waitFor();

  await site.stop();
  await page.link("Wallet").click();
  await page.sees("The server is not answering");
  await site.start();
  await page.sees("Balance ¥100.00");
  await page.getByText("The connection is lost").waitFor({ state: "hidden" });
  assert.equal(loads, 0);
});
