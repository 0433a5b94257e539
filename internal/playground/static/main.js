// Starts GraphiQL. React, ReactDOM and GraphiQL are globals, set by the vendored builds.
import { fetcher } from "./fetcher.js";
import { Panels } from "./panels.js";
import { exampleTabs, restoreEditors, storage } from "./tabs.js";
import { dropStaleToken } from "./tour.js";

const h = React.createElement;
const defaultTabs = exampleTabs();
restoreEditors(defaultTabs[0]);

ReactDOM.createRoot(document.getElementById("playground")).render(
  h(GraphiQL, { fetcher, storage, defaultTabs, defaultQuery: "\n", defaultEditorToolsVisibility: "variables" },
    h(GraphiQL.Logo, null, "Renao"),
    h(GraphiQL.Footer, null, h(Panels))),
);
dropStaleToken();
