import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite();
after(site.close);
const [boss, warden, member] = [await site.user("boss", "ADMIN"), await site.user("warden", "MODERATOR"), await site.user("member")];

test("a member is not offered the staff's screens, and does not fetch their code", async (t) => {
  const page = await site.open(t, "/newest", member);
  for (const path of ["/moderation", "/admin", "/till"]) {
    await page.go(path);
    await page.sees("This is not here");
    await page.go("/more");
    await page.getByRole("heading", { name: "More" }).waitFor();
  }
  assert.equal(await page.getByRole("link", { name: /Moderation|Administration|Till/ }).count(), 0);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.doesNotMatch(fetched.join(), /assets\/(Moderation|Admin|Till|Account|chinese)/);
});

test("reports of a post and a message reach the queue, and the author learns why", async (t) => {
  const spammer = await site.user("spammer");
  await spammer.post("<b>buy now</b>");
  await spammer.message(member, "psst");
  const page = await site.open(t, "/newest", member);
  await page.menu(page.card("buy now"), "Report");
  await page.write("What should moderators know?", "every day");
  await page.confirm("Report");
  await page.go("/messages/spammer");
  await page.menu(page.row("psst"), "Report");
  await page.choose("Reason", "Abuse");
  await page.confirm("Report");
  await page.menu(page.row("psst"), "Delete for me");
  await page.loses("psst");

  const desk = await site.open(t, "/moderation", warden);
  await desk.sees("member · Spam every day");
  await desk.card("psst").getByText("Dismiss").click();
  await desk.card("<b>buy now</b>").getByText("Uphold").click();
  await desk.write("Reason", "No adverts");
  await desk.confirm("Uphold");
  await desk.sees("No reports.");
  await desk.choose("Show", "Upheld");
  await desk.sees("Decided by warden");
  await desk.link("Log").click();
  await desk.goBack();
  await desk.sees("Decided by warden");
  await desk.link("Log").click();
  await desk.row("Removed a post").getByText("<b>buy now</b>").waitFor();
  await (await site.open(t, "/notifications", spammer)).sees("No adverts");
});

test("a moderator pins, features and removes, and keeps the words", async (t) => {
  await member.say(await member.post("good one"), "bad one");
  const page = await site.open(t, "/newest", warden);
  await page.menu(page.card("good one"), "Feature");
  await page.menu(page.card("good one"), "Pin");
  await page.link("Featured").click();
  await page.post("good one").click();
  await page.menu(page.row("bad one"), "Remove");
  await page.write("Reason", "Be kind");
  await page.confirm("Remove");
  await page.sees("No comments yet.");
  await page.go("/moderation/pins");
  await page.menu(page.card("good one"), "Unpin");
  await page.loses("good one");

  await page.link("Words").click();
  await page.write("Words, one to a line", "casino\n赌场，lottery");
  await page.button("Add").click();
  await page.button("Remove lottery").click();
  await page.loses("lottery");
  await page.button("Remove 赌场").waitFor();
  assert.deepEqual((await site.ask("{ sensitiveWords { nodes } }")).sensitiveWords.nodes.toSorted(), ["casino", "赌场"]);
});

test("an admin suspends, lifts it, clears a profile and gives a role", async (t) => {
  const troll = await site.user("troll");
  await site.mutate("updateProfile", "UpdateProfileInput", { displayName: "Rude Name" }, "", troll);
  const his = await site.open(t, "/wallet", troll);
  await his.sees("Balance");
  const page = await site.open(t, "/moderation/users", boss);
  await page.write("Find by name", "troll");
  await page.loses("warden");
  await page.menu(page.row("@troll"), "Suspend @troll");
  await page.write("Until", "2099-01-01T00:00");
  await page.confirm("Suspend");
  await page.sees("Suspended until Jan 1, 2099");
  await his.getByRole("heading", { name: "Sign in" }).waitFor();
  await page.menu(page.row("@troll"), "Lift the suspension");
  await page.loses("Suspended until");
  await page.menu(page.row("@troll"), "Clear the profile");
  await page.write("Reason", "The name");
  await page.confirm("Clear the profile");
  await page.loses("Rude Name");
  await page.menu(page.row("@troll"), "Change the role");
  await page.choose("Role", "Moderator");
  await page.confirm("Save");
  await page.row("@troll").getByText("Moderator").waitFor();
});

test("an admin opens a place, its cashier takes a code once, and the ledger adds up", async (t) => {
  const [cashier, second] = [await site.user("cashier"), await site.user("second")];
  const page = await site.open(t, "/admin", boss);
  await page.button("New place").click();
  for (const [label, value] of Object.entries({ "Its name": "Stall", Category: "food", Latitude: "121.47", Longitude: "31.23" }))
    await page.write(label, value);
  await page.button("Save").click();
  await page.sees("Latitude: It must be from -90 to 90.");
  await page.write("Latitude", "31.23");
  await page.confirm("Save");
  await page.write("Staff, who may use the till", "cash");
  await page.getByRole("button", { name: /^@cashier/ }).click();
  await page.button("Save the staff").click();
  await page.sees("Saved.");
  await page.button("New voucher").click();
  for (const [label, value] of Object.entries({ "Its name": "Noodles", Price: "8", Worth: "10", Stock: "5" }))
    await page.write(label, value);
  await page.confirm("Save");

  const buyer = await site.open(t, (await page.link("See its page").getAttribute("href")).slice(1), member);
  await buyer.button("Buy").click();
  await buyer.link("Bought").click();
  const code = await buyer.locator("code").innerText();
  const till = await site.open(t, "/more", cashier);
  await till.link("Till").first().click();
  const lookUp = (typed) => till.write("Voucher code", typed).then(() => till.keyboard.press("Enter"));
  await lookUp("AAAA-AAAA-AAAA");
  await till.sees("No voucher of your place has this code.");
  await lookUp(code.toLowerCase().replaceAll("-", " "));
  await till.intercept("Redeem", (route) => route.fetch().then(() => route.abort()));
  await till.button("Redeem").click();
  await till.sees("The server is not answering");
  await till.unrouteAll({ behavior: "wait" });
  await till.button("Redeem").click();
  await till.sees("Redeemed. Take ¥10.00 off the bill.");
  await lookUp(code);
  await till.sees("It was used on");

  const { places } = await site.ask("{ places { nodes { vouchers { nodes { id } } } } }");
  await site.mutate("buyVoucher", "BuyVoucherInput", places.nodes[0].vouchers.nodes[0], "", second);
  await page.button("Orders").click();
  await page.button("Refund").click();
  await page.sees("Refunded");
  await page.keyboard.press("Escape");
  await page.button("End the sale").click();
  await page.sees("Ended");
  await page.button("Delete").click();
  await page.sees("No places here.");
  await page.link("Ledger").click();
  await page.locator("dl div", { hasText: "Spent on vouchers" }).getByText("¥8.00").waitFor();
});

test("a redemption whose answer was lost can't be confirmed once the customer has left", async (t) => {
  const [clerk, customer] = [await site.user("clerk", "ADMIN"), await site.user("customer")];
  const placeId = await site.place("Stall");
  const { voucher } = await site.mutate(
    "createVoucher",
    "CreateVoucherInput",
    { placeId, name: "Tea", price: 1, faceValue: 2 },
    "voucher { id }",
  );
  const { order } = await site.mutate("buyVoucher", "BuyVoucherInput", voucher, "order { code }", customer);
  const till = await site.open(t, "/till", clerk);
  const lookUp = () => till.write("Voucher code", order.code).then(() => till.keyboard.press("Enter"));
  await lookUp();
  await till.intercept("Redeem", (route) => route.fetch().then(() => route.abort()));
  await till.button("Redeem").click();
  await till.sees("The server is not answering");
  await till.reload();
  await lookUp();
  await till.button("Redeem").waitFor();
  await till.clock.setSystemTime(Date.now() + 3 * 60_000);
  await till.sees("It was used on");
});
