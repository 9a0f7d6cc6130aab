package main

import (
	"os"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["readonly"] = withReadOnlyHome }

// [!] readonly COMMAND... runs a command that cannot write HOME, as in an agent's sandbox.
func withReadOnlyHome(ts *testscript.TestScript, negated bool, args []string) {
	script := `chmod -R a-w "$HOME"; "$@"; code=$?; chmod -R u+w "$HOME"; exit $code`
	command := []string{"sh", "-c", script, "sh"}
	if os.Geteuid() == 0 {
		// Modes mean nothing to root.
		command = []string{"unshare", "--mount", "sh", "-c", `mount --bind "$HOME" "$HOME" && mount -o remount,bind,ro "$HOME" && exec "$@"`, "sh"}
	}
	if err := ts.Exec(command[0], append(command[1:], args...)...); (err != nil) != negated {
		ts.Fatalf("the command ended with: %v", err)
	}
}
