// Package agent reads each agent's hook payloads and writes its replies. With
// the packages below it, it is the only code that knows an agent's formats:
//
//   - setup: install, uninstall, what arming changes, and the facts for preflight
//   - settings: edits to a settings file that keep its layout, with backups
//   - skill: the text of /goalhost
//   - transcript: turn ends, tokens and the permission mode
//   - headless: the command lines and output of `goalhost run`
package agent
