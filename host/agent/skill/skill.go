// Package skill is the one source of every agent's /goalhost.
package skill

import (
	_ "embed"
	"fmt"

	"github.com/goalhost/goalhost/host/shell"
)

//go:embed skill.md
var instructions string

// Description tells a model when to use the skill.
const Description = "Turns a request into a goal that commands prove, and keeps working until it is proved. " +
	"Use when the user types /goalhost, asks to keep going until something passes, " +
	"or asks where a goal stands or why it stopped."

// Mark is in every file that goalhost writes whole, so that one of the person's own is never replaced or removed.
const Mark = "Written by `goalhost install`"

// End is the skill's last line. Gemini puts what the person typed after it.
const End = "<!-- " + Mark + ", which replaces any change. -->"

// Body returns the skill for a goalhost at that path, or for a bare "goalhost".
func Body(program string) string {
	body := instructions + "\n"
	if program != "goalhost" {
		body += fmt.Sprintf("If `goalhost` is not on your PATH, it is at %s.\n\n", shell.Quote(program))
	}
	return body + End
}
