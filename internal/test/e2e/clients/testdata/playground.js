// Clicks through one scenario in the playground.
import assert from "node:assert/strict";
import { inPlayground } from "./browser.js";

const [executablePath, origin, name] = process.argv.slice(2);

async function tour({ run, sees, seesCount }) {
  await run("Register", '"username": "guest-');
  await sees("Session", "Authorization: Bearer");
  await run("CreatePost", '"likeCount": 0');
  await run("WatchLikes", '"likeCount": 0');
  await seesCount(0);
  await run("Like", '"isLiked": true');
  await seesCount(1);
  await sees("Live", '{"likeCount":1,"isLiked":true}');
}

// Ends the page's session behind its back, which is how a deleted data directory looks to it.
async function endSession(page) {
  const { token } = await page.evaluate(() => JSON.parse(sessionStorage.getItem("renao:tour")));
  const response = await page.request.post(`${origin}/graphql`, {
    headers: { Authorization: `Bearer ${token}` },
    data: { query: "mutation { logout { userErrors { code } } }" },
  });
  assert.deepEqual(await response.json(), { data: { logout: { userErrors: [] } } });
}

const scenarios = {
  async "the tour ends with the live count moving"(user) {
    const { page, run, sees, seesCount, click } = user;
    await tour(user);
    await run("Posts", '"isLiked": true');
    await run("Unlike", '"isLiked": false');
    await seesCount(0);

    await run("WatchLikes", '"likeCount": 0');
    await page.getByRole("button", { name: /^Stop query/ }).click();
    await sees("Live", "Ended");

    await click("Show Documentation Explorer");
    await page.getByRole("link", { name: "Subscription", exact: true }).first().waitFor();
    await click("Open settings dialog");
    await page.getByRole("dialog").waitFor();
  },

  async "a taken name leads to Login"({ run, sees, click }) {
    await run("Register", '"username": "guest-');
    await click("Forget token");
    await run("Register", "TAKEN");
    await sees("Session", "use the Login tab");
    await run("Login", '"username": "guest-');
    await run("CreatePost", '"likeCount": 0');
  },

  async "a stale token is dropped"(user) {
    const { page, run, sees, seesCount } = user;
    const dropped = () => sees("Session", /Not signed in.*no longer knows your token/);
    await tour(user);
    const tabs = await page.getByRole("tab").count();
    await endSession(page);
    await sees("Live", "4403");
    await dropped();

    await run("Login", '"username": "guest-');
    await endSession(page);
    await run("CreatePost", "UNAUTHENTICATED");
    await dropped();

    await run("Login", '"username": "guest-');
    await endSession(page);
    await page.reload();
    await dropped();
    assert.equal(await page.getByRole("tab").count(), tabs);

    await run("Login", '"username": "guest-');
    await run("CreatePost", '"likeCount": 0');
    await run("WatchLikes", '"likeCount": 0');
    await run("Like", '"isLiked": true');
    await seesCount(1);
  },

  async "what the user types wins"({ page, run, sees, open, type }) {
    await run("Register", '"username": "guest-');
    await open("Like");
    await type("Variables", { postId: "my-own" });
    // GraphiQL loses an edit if the tab is left before it has been saved.
    await page.waitForFunction(() => sessionStorage.getItem("graphiql:tabState")?.includes("my-own"));
    await run("CreatePost", '"likeCount": 0');
    await run("Like", "NOT_FOUND");

    await open("Posts");
    await type("Headers", { authorization: "Bearer wrong" });
    await sees("Session", "from its Headers editor");
    await run("Posts", "UNAUTHENTICATED");
    await run("Unlike", '"isLiked": false');
  },
};

await inPlayground(executablePath, origin, scenarios[name]);
