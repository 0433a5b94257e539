// SCREENSHOTS names a directory that gets a picture of each screen.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { startSite } from "./site.ts";

const site = await startSite("--hot-interval=1s");
after(site.close);
let demo = { token: "" };
before(async () => {
  demo = await site.mutate("login", "LoginInput", site.seed(), "token");
});

// Each has the way there, and something of the seed's that it shows.
const screens = {
  feed: [["/"], "Forty stalls"],
  newest: [["/newest"], "元宵节"],
  post: [["/user/demo.market", "text=Forty stalls"], "Save me six."],
  "open-packet": [["/user/demo.market", "text=/^恭喜发财$/"], "灯笼铺"],
  "empty-packet": [["/user/demo.drums", "text=For earplugs", "summary", "details button"], "Tea House"],
  "send-packet": [["/send-packet"], "¥100.00"],
  profile: [["/user/demo.lanterns"], "元宵节"],
  "in-common": [["/user/demo.lanterns/common"], "Night Market"],
  "edit-profile": [["/profile"], /About you|简介/],
  notifications: [["/notifications"], "灯笼铺"],
  conversations: [["/messages"], "The first bowl"],
  conversation: [["/messages/demo.lanterns"], "晚上来看灯吧"],
  wallet: [["/wallet"], "-¥8.00"],
  vouchers: [["/wallet/vouchers"], "代金券 Voucher"],
  nearby: [["/places"], "Willow Bank"],
  place: [["/places", "main li a"], "Flash sale"],
  "check-in": [["/check-in"], /^(Mon|周一)$/],
  traffic: [["/traffic"], /^(Post views|动态浏览量)$/],
  search: [["/search?q=灯笼"], "元宵节"],
  hot: [["/hot"], "Forty stalls"],
  more: [["/more"], /Theme|主题/],
};

const looks = {
  desktop: { viewport: { width: 1100, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, locale: "zh-CN", colorScheme: "dark", isMobile: true },
};

async function inspect(page, name) {
  await page.getByRole("progressbar", { name: /Loading|加载中/ }).waitFor({ state: "hidden" });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa"], resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`)),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= visualViewport.width), true, `${name} is too wide`);
}

for (const [look, settings] of Object.entries(looks)) {
  test(`on a ${look}, every screen shows the seed, fits and is accessible`, async (t) => {
    const visitor = await site.open(t, "/register", undefined, settings);
    await visitor.locator("form").waitFor();
    await visitor.evaluate(axe.source);
    await inspect(visitor, `${look}-register`);

    const page = await site.open(t, "/more", demo, settings);
    await page.evaluate(axe.source);
    for (const [name, [[path, ...clicks], text]] of Object.entries(screens)) {
      await page.go("/nowhere");
      await page.sees(/Not found|未找到/);
      await page.go(path);
      for (const target of clicks) await page.locator(target).first().click();
      await page.getByRole("main").getByText(text).filter({ visible: true }).first().waitFor();
      await inspect(page, `${look}-${name}`);
    }
  });
}
