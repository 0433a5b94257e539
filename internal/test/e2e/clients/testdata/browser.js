// Opens a page in Chromium, and fails on a console error or a request to another origin.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

export function inPlayground(executablePath, origin, scenario) {
  return inPage(executablePath, `${origin}/playground`, (page) => scenario(controls(page)));
}

export async function inPage(executablePath, address, scenario) {
  const { origin } = new URL(address);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    const faults = [];
    const checkOrigin = (request) => {
      const url = request.url().replace(/^ws/, "http");
      if (!url.startsWith(`${origin}/`) && !url.startsWith("data:")) faults.push(`a request to ${url}`);
    };
    page.on("request", checkOrigin).on("websocket", checkOrigin);
    page.on("pageerror", (error) => faults.push(error.stack));
    // What the Content-Security-Policy blocks shows up here.
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

    await page.goto(address);
    await scenario(page).catch(async (error) => {
      console.error(faults, await page.locator("body").innerText());
      throw error;
    });
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

function controls(page) {
  const region = (name) => page.getByRole("region", { name, exact: true });
  const sees = (name, text) => region(name).filter({ hasText: text }).waitFor();
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  async function open(tab) {
    await click(tab);
    await sees("Query Editor", new RegExp(`(query|mutation|subscription) ${tab}\\b`));
  }
  return {
    page, sees, click, open,
    seesCount: (count) => page.getByLabel("Like count").getByText(`${count}`, { exact: true }).waitFor(),
    // Runs a tab, and waits for that text in its response.
    async run(tab, text) {
      await open(tab);
      await page.getByRole("button", { name: /^Execute query/ }).click();
      await sees("Result Window", text);
    },
    // Replaces what is in Variables or Headers.
    async type(editor, value) {
      await click(editor);
      await region(editor).locator(".CodeMirror:visible").click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.insertText(JSON.stringify(value));
      await sees(editor, JSON.stringify(value));
    },
  };
}
