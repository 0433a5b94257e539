import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSite } from "./site.ts";

const site = await startSite("--sign-in-rate=1000");
after(site.close);

const password = "a long passphrase";
const register = (username) => site.mutate("register", "RegisterInput", { username, password }, "token user { id }");

async function signIn(page, username, secret) {
  await page.write("Username", username);
  await page.write("Password", secret);
  await page.keyboard.press("Enter");
}

test("mailed links open the app: one confirms an address, and one signs in with a new password", async (t) => {
  const page = await site.open(t, "/account/email", await register("mei"));
  await page.write("New address", "mei@example.com");
  await page.write("Your password", password);
  await page.button("Send a link").click();
  await page.sees("Open the link that we have mailed to mei@example.com.");
  const activation = await site.received(/http\S+#activate=\w+/);

  const phone = await site.open(t, "/newest");
  await phone.goto(activation);
  await phone.button("Confirm").click();
  await phone.sees("Your address is confirmed.");
  await phone.link("Forgot your password?").click();
  await phone.write("Email", "mei@example.com");
  await phone.keyboard.press("Enter");
  await phone.sees("a link is on its way");

  await page.goto(await site.received(/http\S+#reset=\w+/));
  await page.write("New password", "short");
  await page.keyboard.press("Enter");
  await page.sees("New password: Too short. It needs at least 8 characters.");
  await page.write("New password", "another passphrase");
  await page.keyboard.press("Enter");
  await page.sees("Your password is set");
  await page.sees("Follow someone");

  await page.goto(activation);
  await page.button("Confirm").click();
  await page.sees("This link is incomplete, used up or too old.");
  await page.link("Ask for a new link").click();
  await page.sees("Your address is mei@example.com.");
});

test("a password and a username change, and other devices are signed out", async (t) => {
  const page = await site.open(t, "/account/sessions", await register("lin"));
  const other = await site.open(t, "/wallet");
  await signIn(other, "lin", password);
  await other.sees("Balance");
  await page.reload();
  await page.getByRole("listitem").getByRole("button", { name: "Sign out" }).click();
  await other.sees("You have been signed out.");

  await page.go("/account/password");
  await page.write("Your password", "not this one");
  await page.write("New password", "another passphrase");
  await page.keyboard.press("Enter");
  await page.sees("That is not your password.");
  assert.equal(await page.locator(":focus").getAttribute("name"), "currentPassword");
  await page.write("Your password", password);
  await page.keyboard.press("Enter");
  await page.sees("Your password is set");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /passphrase/);

  await page.go("/account/username");
  await page.write("Username", "linlin");
  await page.keyboard.press("Enter");
  await page.sees("Saved.");
  await page.write("Username", "linlinlin");
  await page.keyboard.press("Enter");
  await page.sees(/You can change it again after .*\d/);
  await signIn(other, "linlin", "another passphrase");
  await other.sees("Balance");
});

test("a phone number signs in with a code", async (t) => {
  const page = await site.open(t, "/check-in");
  await page.link("Use a phone number").click();
  await page.write("Mobile number", "138 0013 8000");
  await page.keyboard.press("Enter");
  await page.sees("+8613800138000");
  await page.write("Code", await site.received(/(?<="code":")\d+/));
  await page.keyboard.press("Enter");
  await page.button("Check in").waitFor();
});

test("a sign-out that fails says so", async (t) => {
  const page = await site.open(t, "/wallet", await site.user("stayer"));
  await page.intercept("Logout", (route) => route.abort());
  await page.button("Sign out").click();
  await page.sees("You are still signed in.");
  await page.reload();
  await page.sees("Balance ¥100.00");
});

test("a captcha has a light ground in the dark theme, and refusals are in Chinese", async (t) => {
  await register("forgetful");
  const page = await site.open(t, "/sign-in", undefined, { locale: "zh-CN", colorScheme: "dark" });
  await page.write("用户名", "forgetful");
  await page.write("密码", "not the password");
  const picture = page.getByAltText("五位验证码");
  while (!(await picture.count())) {
    await page.button("登录").press("Enter");
    await page.locator("[type=submit]:not([aria-busy=true])").waitFor();
    assert.match(await page.getByRole("alert").innerText(), /^(用户名或密码错误。|五位验证码：请输入图中的数字。)$/);
  }
  assert.equal(await picture.evaluate((image) => getComputedStyle(image).backgroundColor), "rgb(255, 255, 255)");
  await page.write("五位验证码", "0");
  await page.keyboard.press("Enter");
  await page.sees("五位验证码：数字不对");

  const writer = await site.open(t, "/account/profile", await site.user("wordy"), { locale: "zh-CN" });
  await writer.write("简介", "长".repeat(301));
  await writer.button("保存").click();
  await writer.sees("简介：太长了，最多 300 个字符。");
});

test("a private account answers its requests", async (t) => {
  const [owner, friend, stranger] = [await site.user("hermit"), await site.user("friend"), await site.user("stranger")];
  await owner.post("for my people");
  const [hers, his] = [await site.open(t, "/account/privacy", owner), await site.open(t, "/more", friend)];
  await hers.button("Make it private").click();
  await hers.sees("Nobody is waiting.");
  await his.go("/user/hermit");
  await his.sees("Only followers see this.");
  await his.button("Follow").click();
  await his.button("Requested").waitFor();
  await stranger.do("follow", owner.id);
  await hers.row("stranger").getByText("Refuse").click();
  await hers.row("friend").getByText("Approve").click();
  await hers.sees("Nobody is waiting.");
  await his.reload();
  await his.post("for my people").waitFor();

  await hers.go("/user/friend");
  await hers.menu(hers.getByRole("main"), "Remove this follower");
  await hers.loses("Follows you");
  assert.equal((await owner.viewer("user { followerCount }")).user.followerCount, 0);
});

test("a user takes their data out, and leaves", async (t) => {
  const user = await register("leaver");
  await site.mutate("creditWallet", "WalletTransferInput", { userId: user.user.id, amount: 5, idempotencyKey: "leaver" });
  const page = await site.open(t, "/account/delete", user);
  await page.link("Download your data first").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.button("Download").click()]);
  assert.match(readFileSync(await download.path(), "latin1"), /^PK.*profile\.json/s);

  await page.goBack();
  await page.write("Your password", password);
  await page.getByLabel("I know that this can't be undone").check();
  await page.button("Delete my account").click();
  await page.sees("Your wallet still holds money.");
  await page.getByLabel("Give up the ¥0.05 in my wallet").check();
  await page.button("Delete my account").click();
  await page.sees("Your account has been deleted.");
  assert.deepEqual(await site.ask('{ user(username: "leaver") { id } }'), { user: null });
});
