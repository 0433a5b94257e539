// The example tabs, their variables, and where GraphiQL keeps them.
import { tour } from "./tour.js";

const format = (value) => JSON.stringify(value, null, 2);
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// An editor may hold anything while someone types in it.
export function parseOrNull(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

export function exampleTabs() {
  // Random, so that a second visitor finds the name free and can't guess the first one's password.
  const values = { username: `guest-${randomHex(3)}`, password: randomHex(8), postId: "", after: null };
  return JSON.parse(document.getElementById("examples").textContent).map((query) => {
    const used = Object.entries(values).filter(([name]) => query.includes(`$${name}:`));
    return { query, variables: used.length ? format(Object.fromEntries(used)) : "" };
  });
}

// Puts the newest post's id in the open tab's $postId, unless the user has typed another there.
export function usePostId(tabId, editor) {
  const { postId } = tour.use();
  React.useEffect(() => {
    const { filled } = tour.get();
    const variables = parseOrNull(editor?.getValue());
    const old = variables?.postId;
    if (!postId || old === postId || !(old === "" || filled[tabId]?.includes(old))) return;
    editor.setValue(format({ ...variables, postId }));
    // The old id may come back: GraphiQL loses an edit if the tab is left within 100 ms.
    tour.set({ filled: { ...filled, [tabId]: [old, postId] } });
  }, [tabId, editor, postId]);
}

// Tabs last for one visit, so that each new one opens on the tour. History and settings stay.
const lasting = GraphiQL.createLocalStorage({ namespace: "renao" });
const storageFor = (key) => (/:(tabState|query|variables|headers)$/.test(key) ? sessionStorage : lasting);

export const storage = {
  getItem: (key) => storageFor(key).getItem(key),
  setItem: (key, value) => storageFor(key).setItem(key, value),
  removeItem: (key) => storageFor(key).removeItem(key),
  clear: () => [sessionStorage, lasting].forEach((each) => each.clear()),
};

// GraphiQL fills its editors from keys that it saves apart from the tabs. Left alone, it would miss
// the first tab's variables, and add a tab whenever a reload falls between the two saves.
export function restoreEditors(firstTab) {
  const saved = parseOrNull(storage.getItem("graphiql:tabState"));
  const tab = saved?.tabs[saved.activeTabIndex] ?? firstTab;
  for (const editor of ["query", "variables", "headers"]) storage.setItem(`graphiql:${editor}`, tab[editor] ?? "");
}
