// Package clients tests goalhost with the real Claude Code, Codex, Gemini and
// Copilot clients, in the versions that package.json pins:
//
//	npm install --prefix cmd/goalhost/clients
//	GOALHOST_TEST_CLIENTS=$PWD/cmd/goalhost/clients/node_modules go test ./cmd/goalhost/clients
//
// No account is needed. Each client gets a scratch home and project and talks
// to a scripted model, inside a network namespace that has only loopback.
// Without the clients or the namespace (which needs Linux) the tests skip.
// Those of Claude Code's interface also need tmux.
package clients
