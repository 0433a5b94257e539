// What shows under the response: the live subscription, and who is signed in.
import { live } from "./live.js";
import { parseOrNull, usePostId } from "./tabs.js";
import { forgetToken, hasAuthorization, tour } from "./tour.js";

const h = React.createElement;
const { Button, useEditorContext, useExecutionContext } = GraphiQL.React;

export function Panels() {
  const { tabs, activeTabIndex, queryEditor, variableEditor } = useEditorContext();
  const tab = tabs[activeTabIndex];
  usePostId(tab.id, variableEditor);
  useStopButton(tab.id);
  // Or a narrow window would cut off the comments that guide the tour.
  React.useEffect(() => void queryEditor?.setOption("lineWrapping", true), [queryEditor]);
  return h(React.Fragment, null, h(Live), h(Session, { headers: parseOrNull(tab.headers) }));
}

// GraphiQL lets go of a subscription in the same way for its stop button and for a change of tabs.
// Only the button should end it.
function useStopButton(tabId) {
  const { isSubscribed } = useExecutionContext();
  const subscribedIn = React.useRef(null);
  React.useEffect(() => {
    if (!isSubscribed && subscribedIn.current === tabId) live.get().stop?.();
    subscribedIn.current = isSubscribed ? tabId : null;
  }, [isSubscribed, tabId]);
}

const rootValue = (result) => Object.values(result.data ?? {})[0];

function Live() {
  const { name, events, errors, stop } = live.use();
  if (!name) return null;
  const count = events.length ? rootValue(events[0].result)?.likeCount : undefined;
  const lines = events.map(({ at, result }) => `${at.toLocaleTimeString()}  ${JSON.stringify(rootValue(result) ?? result)}`);
  return h("section", { className: "panel", "aria-label": "Live" },
    h("header", null,
      h("strong", { className: stop ? "running" : null }, `${stop ? "Live" : "Ended"}: ${name}`),
      h(Button, { onClick: stop ?? (() => live.set({ name: null })) }, stop ? "Stop" : "Close")),
    h("div", { className: "events" },
      // A new key replays the animation.
      count !== undefined && h("output", { key: count, "aria-label": "Like count" }, count),
      h("pre", null, lines.join("\n"))),
    stop && !events.length && h("p", null, "No event yet. Ids that name nothing are skipped: has CreatePost run?"),
    errors && h("p", { className: "hint" }, errors[0].message));
}

function Session({ headers }) {
  const { token, username, hint } = tour.use();
  return h("section", { className: "panel", "aria-label": "Session" },
    h("header", null,
      h("strong", null, token ? `Signed in${username ? ` as ${username}` : ""}` : "Not signed in"),
      token && h(Button, { onClick: () => forgetToken() }, "Forget token")),
    h("p", null, describeAuthorization(token, headers)),
    hint && h("p", { className: "hint", role: "alert" }, hint));
}

function describeAuthorization(token, headers) {
  if (hasAuthorization(headers)) return "This tab sends the Authorization from its Headers editor.";
  if (!token) return "Run Register or Login, and its token goes with every request.";
  return h(React.Fragment, null,
    "Sending ", h("code", null, `Authorization: Bearer ${token.slice(0, 10)}…`), " unless you set one under Headers.");
}
