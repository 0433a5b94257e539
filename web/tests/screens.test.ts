// SCREENSHOTS names a directory that gets a picture of each screen.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { layoutFaults } from "./layout.ts";
import { startSite } from "./site.ts";

const site = await startSite("--hot-interval=1s");
after(site.close);
const longName = "W".repeat(32);
let demo = { token: "" };
let code = "";

before(async () => {
  demo = await site.mutate("login", "LoginInput", site.seed(), "token user { id }");
  code = (await site.ask("{ viewer { voucherOrders { nodes { code } } } }", {}, demo)).viewer.voucherOrders.nodes[0].code;

  // Someone who takes up as much room as they can.
  const wide = await site.user(longName);
  await site.mutate("updateProfile", "UpdateProfileInput", { displayName: "W".repeat(64), bio: "W".repeat(300) }, "", wide);
  await site.mutate("creditWallet", "WalletTransferInput", { userId: wide.id, amount: 10 ** 14, idempotencyKey: "wide" });
  const post = await wide.post(`Wide #${longName} https://example.com/${"w".repeat(100)}`);
  await wide.say(await wide.say(post, "W".repeat(100)), "W".repeat(100));
  for (const emoji of (await site.ask("{ reactionEmoji }")).reactionEmoji)
    await site.mutate("react", "ReactionInput", { id: post, emoji }, "", wide);
  const packet = { idempotencyKey: "wide", totalAmount: 10 ** 13, shareCount: 1, greeting: "W".repeat(64), post: { body: "A fortune" } };
  const { redPacket } = await site.mutate("sendRedPacket", "SendRedPacketInput", packet, "redPacket { id }", wide);
  await site.mutate("claimRedPacket", "ClaimRedPacketInput", redPacket, "", demo);
  await site.mutate("updateProfile", "UpdateProfileInput", { isPrivate: true }, "", demo);
  await wide.do("follow", demo.user.id);
  await wide.do("like", post);
  await wide.message(demo.user, "W".repeat(100));
  await site.mutate("report", "ReportInput", { id: post, reason: "OTHER", note: "W".repeat(100) }, "", demo);
  await site.mutate("addSensitiveWords", "SensitiveWordsInput", { words: ["x".repeat(64)] });
  for (const act of ["block", "mute"]) await site.mutate(act, "IdInput", { id: (await site.user(`to.${act}`)).id }, "", demo);
  for (const act of ["bookmark", "pinPost", "featurePost"]) await site.mutate(act, "IdInput", { id: post }, "", demo);
});

const icon = (name) => `button:has(.lucide-${name}):visible`;
const wide = `/user/${longName}`;
const postMenu = [wide, `article:has-text("Wide") ${icon("ellipsis")}`];
const ownPlace = ["/admin", "main li a"];

// Each has the way there, by a path and what to click, and something that it shows.
const visitorScreens = {
  register: [["/register"], /At least 8|至少 8/],
  "sign-in": [["/sign-in"], /Forgot your|忘记密码/],
  phone: [["/phone"], /Mobile number|获取验证码/],
  forgotten: [["/forgotten"], /Send a link|发送链接/],
  activate: [["/activate=x"], /^(Confirm|确认)$/],
  reset: [["/reset=x"], /At least 8|至少 8/],
};
const screens = {
  feed: [["/"], "Forty stalls"],
  newest: [["/newest"], "元宵节"],
  hot: [["/hot"], "Forty stalls"],
  featured: [["/featured"], "Wide"],
  post: [["/user/demo.market", 'article:has-text("Forty stalls") .actions a'], "Save me six."],
  comment: [[`${wide}/comments`, "main li a"], /All comments|全部评论/],
  "post-menu": [postMenu, /Change the role|更改角色/],
  likers: [[...postMenu, icon("users")], "WWWW"],
  report: [[...postMenu, icon("flag")], /moderators know|补充说明/],
  suspend: [[...postMenu, icon("user-x")], /no end|不设期限/],
  react: [[wide, icon("smile-plus")], "🎉"],
  tag: [[`/tag/${longName}`], "Wide"],
  trends: [["/search"], /Trending|热门话题/],
  search: [["/search?q=灯笼"], "元宵节"],
  people: [["/search/people?q=demo"], "Night Market"],
  saved: [["/saved"], "Wide"],
  "open-packet": [["/user/demo.market", "text=/^恭喜发财$/"], "灯笼铺"],
  "empty-packet": [["/user/demo.drums", "text=For earplugs", "summary", "details button"], "Tea House"],
  "large-packet": [[wide, ".packet-link"], /in your wallet|已存入钱包/],
  "timed-packet": [["/notifications", "text=灯亮的时候打开"], /00:5\d:/],
  "send-packet": [["/send-packet"], "¥100,000,000,100.00"],
  profile: [["/user/demo.lanterns"], "元宵节"],
  "wide-profile": [[wide], "A fortune"],
  "in-common": [["/user/demo.lanterns/common"], "Night Market"],
  notifications: [["/notifications"], "灯笼铺"],
  conversations: [["/messages"], "The first bowl"],
  conversation: [["/messages/demo.lanterns"], "晚上来看灯吧"],
  "wide-conversation": [[`/messages/${longName}`], "W".repeat(100)],
  wallet: [["/wallet"], "-¥8.00"],
  vouchers: [["/wallet/vouchers"], "代金券 Voucher"],
  nearby: [["/places"], "Willow Bank"],
  place: [["/places", "main li a"], "Flash sale"],
  "check-in": [["/check-in"], /^(Mon|周一)$/],
  more: [["/more"], /Theme|主题/],
  account: [["/account"], /Devices|登录设备/],
  "edit-profile": [["/account/profile"], /About you|简介/],
  username: [["/account/username"], "30"],
  email: [["/account/email"], /New address|新邮箱/],
  password: [["/account/password"], /New password|新密码/],
  sessions: [["/account/sessions"], /This device|当前设备/],
  privacy: [["/account/privacy"], "WWWW"],
  blocked: [["/account/blocked"], "@to.block"],
  muted: [["/account/muted"], "@to.mute"],
  export: [["/account/export"], "zip"],
  delete: [["/account/delete"], "¥"],
  reports: [["/moderation"], "Wide"],
  users: [["/moderation/users"], "WWWW"],
  pins: [["/moderation/pins"], "Wide"],
  words: [["/moderation/words"], "xxxx"],
  log: [["/moderation/log"], "xxxx"],
  places: [["/admin"], "Willow Bank"],
  "new-place": [["/admin", icon("plus")], /Latitude|纬度/],
  "manage-place": [ownPlace, "Flash sale"],
  "new-voucher": [[...ownPlace, icon("plus")], /Worth|面值/],
  orders: [[...ownPlace, icon("receipt-text")], /\w{4}-\w{4}/],
  ledger: [["/admin/ledger"], /In wallets|钱包余额/],
  traffic: [["/admin/traffic"], /^(Active users|活跃用户)$/],
  till: [["/till", (page) => page.getByRole("textbox").fill(code), "[type=submit]"], "代金券 Voucher"],
};

// Axe is slow, and colours don't depend on the language or the width. So each language has it run on one look.
const audited = { "en-US": "1100 light", "zh-CN": "320 dark" };

async function inspect(page, locale, name) {
  await page.getByRole("progressbar", { name: /Loading|加载中/ }).waitFor({ state: "hidden" });
  const faults = [];
  for (const width of [320, 390, 1100]) {
    await page.setViewportSize({ width, height: width < 1000 ? 740 : 800 });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const found = await page.evaluate(layoutFaults);
      if (audited[locale] === `${width} ${colorScheme}`) {
        if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${locale}-${name}.png` });
        const options = { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"] };
        const { violations } = await page.evaluate((options) => window.axe.run(options), options);
        found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)));
      }
      faults.push(...found.map((fault) => `${name}, ${width} ${colorScheme}: ${fault}`));
    }
  }
  return faults;
}

async function tour(t, locale, user, screens) {
  const page = await site.open(t, "/more", user, { locale });
  await page.evaluate(axe.source);
  const faults = [];
  for (const [name, [[path, ...steps], text]] of Object.entries(screens)) {
    await page.go("/nowhere");
    await page.sees(/Not found|未找到/);
    await page.go(path);
    for (const step of steps) await (typeof step === "string" ? page.locator(step).first().click() : step(page));
    await page.locator("main, dialog[open]").last().getByText(text).filter({ visible: true }).first().waitFor();
    faults.push(...(await inspect(page, locale, name)));
  }
  assert.deepEqual(faults, []);
}

for (const locale of Object.keys(audited)) {
  test(`in ${locale}, a visitor's screens fit and are accessible`, (t) => tour(t, locale, undefined, visitorScreens));
  test(`in ${locale}, every screen shows the seed, fits and is accessible`, (t) => tour(t, locale, demo, screens));
}
