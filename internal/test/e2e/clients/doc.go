// Package clients tests a node with programs that share no code with it: the GraphQL over HTTP audits,
// the reference WebSocket and SSE clients, and Chromium on the playground. The tests have the build
// tag slow, and need Node 20 or later and a Chromium, on PATH or named by CHROMIUM.
//
// The scripts are in testdata, where the go command won't search node_modules for packages.
package clients
