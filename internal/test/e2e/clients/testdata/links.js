// Opens a mailed link, fills in what its page asks for, and prints what the page says.
import { inPage } from "./browser.js";

const [executablePath, link, password] = process.argv.slice(2);
await inPage(executablePath, link, async (page) => {
  if (password) await page.getByLabel("New password").fill(password);
  await page.getByRole("button").click();
  process.stdout.write(await page.getByRole("status").filter({ hasText: /./ }).innerText());
});
