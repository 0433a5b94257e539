import { defineConfig } from "vite";

const server = "http://127.0.0.1:8080";

export default defineConfig({
  base: "./",
  server: { proxy: { "/graphql": { target: server, ws: true }, "/images": server, "/export": server } },
  build: {
    // For older ones, light-dark() would be rewritten into a form that ignores the user's choice.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            // The libraries change seldom, so a change to the app leaves their file alone, in git and in browsers.
            { name: "libraries", test: /node_modules/ },
            { name: "app", tags: ["$initial"] },
          ],
        },
      },
      // "use client" is for servers that render React.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
});
