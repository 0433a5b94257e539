import { ApolloProvider } from "@apollo/client/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { HashRouter } from "react-router";
import { App } from "./App";
import { client } from "./api/client";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/posts.css";
import "./styles/screens.css";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <ApolloProvider client={client}>
      <HashRouter>
        <App />
      </HashRouter>
    </ApolloProvider>
  </StrictMode>,
);
