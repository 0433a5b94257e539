// What the tests do on a page of the app.
export function withShortcuts(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name, exact: true });
  page.on("dialog", (question) => question.accept());
  return Object.assign(page, {
    button,
    link,
    post: (text) => page.getByRole("article").getByText(text, { exact: true }),
    card: (text) => page.getByRole("article").filter({ hasText: text }),
    row: (text) => page.getByRole("listitem").filter({ hasText: text }),
    dialog: page.getByRole("dialog"),
    choose: (label, option) => page.getByLabel(label, { exact: true }).and(page.locator("select")).last().selectOption({ label: option }),
    loses: (text) => page.getByRole("main").getByText(text).first().waitFor({ state: "detached" }),

    /** Opens the first menu within a part of the page, and takes an item. */
    async menu(within, item) {
      await within.getByLabel("Options").first().click();
      await page.dialog.getByRole("button", { name: item, exact: true }).click();
    },

    /** Sends the dialog's form, and waits for it to close. */
    async confirm(label) {
      await page.dialog.locator("[type=submit]").getByText(label, { exact: true }).click();
      await page.dialog.waitFor({ state: "hidden" });
    },

    /** Hands the requests of one operation to a handler. */
    intercept: (operation, handle) =>
      page.route("**/graphql", (route) => (route.request().postDataJSON().operationName === operation ? handle(route) : route.fallback())),

    /** Another tab of the same browser. */
    async tab(path) {
      const other = await page.context().newPage();
      await other.goto(new URL(`#${path}`, page.url()).href);
      return withShortcuts(other);
    },
    go: (to) => page.evaluate((hash) => location.assign(`#${hash}`), to),
    sees: (text) => page.getByText(text).first().waitFor(),
    write: (label, text) => page.getByLabel(label, { exact: true }).and(page.locator("input, textarea")).fill(text),
    seesHeart: (count, pressed) => page.getByRole("button", { name: `Like ${count}`, exact: true, pressed }).waitFor(),
  });
}
