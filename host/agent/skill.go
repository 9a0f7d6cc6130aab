package agent

import (
	_ "embed"
	"fmt"
)

// skillText is the one source of every agent's /goalhost.
//
//go:embed skill.md
var skillText string

const skillDescription = "Turns a request into a goal that commands prove, and keeps working until it is proved. " +
	"Use when the user types /goalhost, asks to keep going until something passes, " +
	"or asks where a goal stands or why it stopped."

// skillEnd is the last line of the skill. Gemini puts what the person typed after it.
const skillEnd = "<!-- " + ownMark + ", which replaces any change. -->"

func skillBody(program string) string {
	body := skillText + "\n"
	if program != programName {
		body += fmt.Sprintf("If `goalhost` is not on your PATH, it is at %s.\n\n", quote(program))
	}
	return body + skillEnd
}

// skillFile has no allowed-tools line, because goalhost never widens permissions.
func skillFile(body string) file {
	return file{"skills/goalhost/SKILL.md", fmt.Sprintf("---\nname: goalhost\ndescription: %s\nargument-hint: %q\n---\n\n%s\n",
		skillDescription, "what to finish | plan … | status | pause | resume | accept | clear | start", body)}
}
