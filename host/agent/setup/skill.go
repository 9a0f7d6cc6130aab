package setup

import (
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/agent/skill"
)

// skillFile has no allowed-tools line, because goalhost never widens permissions.
func skillFile(body string) file {
	return file{"skills/goalhost/SKILL.md", fmt.Sprintf("---\nname: goalhost\ndescription: %s\nargument-hint: %q\n---\n\n%s\n",
		skill.Description, "what to finish | plan … | status | pause | resume | accept | clear | start", body)}
}

// geminiCommandFile has no {{args}}, so Gemini appends the line exactly as the person typed it.
func geminiCommandFile(body string) file {
	escaped := strings.NewReplacer(`\`, `\\`, `"""`, `""\"`).Replace(body)
	return file{"commands/goalhost.toml", fmt.Sprintf("description = %q\nprompt = \"\"\"\n%s\"\"\"\n", skill.Description, escaped)}
}
