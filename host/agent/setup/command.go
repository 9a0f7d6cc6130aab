package setup

import (
	"path/filepath"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/plugins/shellword"
)

// exitGuard follows Gemini's commands. Gemini reads the shell's exit code for a
// missing program as "keep going", and would loop for ever.
const exitGuard = " || exit 1"

// command returns the shell command that an agent runs for a hook.
func (c *client) command(program string, hook agent.Hook) string {
	command := shell.Quote(filepath.ToSlash(program)) + " hook " + string(hook)
	if c.Name == agent.Claude.Name {
		return command
	}
	// Copilot and Cursor run Claude's entries too, and the flag tells the two apart.
	command += " --agent " + c.Name
	switch {
	case runtime.GOOS == "windows":
		return "& " + command // PowerShell, which exits 1 for a missing program
	case c.Name == agent.Gemini.Name:
		return command + exitGuard
	}
	return command
}

// splitCommand returns the words of a command that only starts one program, or nil.
func splitCommand(command string, environ env.Env) []string {
	command = strings.TrimPrefix(strings.TrimSuffix(command, exitGuard), "& ")
	var words []string
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(command)) {
		if err != nil {
			return nil
		}
		// People write $HOME to share their settings between machines.
		literal, ok := shellword.Text(word, map[string]string{"HOME": environ.Home()})
		if !ok {
			return nil
		}
		if strings.HasPrefix(word.Lit(), "~/") {
			literal = environ.Home() + literal[1:]
		}
		words = append(words, literal)
	}
	return words
}

// isOwn reports whether argv runs one of goalhost's hooks, by this binary or any other.
func (m Machine) isOwn(argv []string) bool {
	if len(argv) < 3 || argv[1] != "hook" || len(argv) > 3 && (len(argv) != 5 || argv[3] != "--agent") {
		return false
	}
	return strings.HasPrefix(filepath.Base(argv[0]), programName) || argv[0] == filepath.ToSlash(m.executable())
}
