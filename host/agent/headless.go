package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
)

// Headless is an agent that works one turn at a time, with no person and no
// terminal. It reads the prompt from standard input.
type Headless struct {
	// Name is one of [Names].
	Name string
	// Program is the path of the agent's command.
	Program string
	// Example is an argument list that lets the agent edit files. goalhost only ever suggests it.
	Example string

	args    []string
	dialect dialect
}

// dialect is how one agent is run headless.
type dialect struct {
	// subcommand comes before the user's arguments and flags after them, where they end any open list.
	subcommand, flags []string
	// resume comes before the id of a conversation to continue.
	resume string
	// last ends the command line.
	last []string
	// reserved flags would take the prompt, the output or the conversation out of goalhost's hands.
	reserved []string
	example  string
	read     lineReader
}

func dialectOf(name string) dialect {
	switch name {
	case codexName:
		// Resuming does not inherit the sandbox, so the user's flags come before `resume` each time.
		return dialect{
			subcommand: []string{"exec"}, flags: []string{"--json"}, resume: "resume", last: []string{"-"},
			reserved: []string{"--json"}, example: "--sandbox workspace-write", read: readCodexLine,
		}
	case cursorName:
		return dialect{
			flags: []string{"--print", "--output-format", "stream-json"}, resume: "--resume",
			reserved: []string{"--output-format", "--resume", "--continue"}, example: "--force", read: readCursorLine,
		}
	case geminiName:
		return dialect{
			flags: []string{"--output-format", "stream-json"}, resume: "--resume",
			reserved: []string{"--output-format", "-o", "--resume", "-r", "--session-id", "--prompt", "-p", "--prompt-interactive", "-i"},
			example:  "--approval-mode auto_edit", read: readGeminiLine,
		}
	case copilotName:
		return dialect{
			flags: []string{"--output-format", "json"}, resume: "--session-id",
			reserved: []string{"--output-format", "--resume", "--continue", "--session-id", "--prompt", "-p", "--interactive", "-i"},
			example:  "--allow-tool write", read: readCopilotLine,
		}
	}
	return dialect{
		flags: []string{"--print", "--output-format", "stream-json", "--verbose"}, resume: "--resume",
		// In a worktree of its own, Claude would work where the gates do not look.
		reserved: []string{"--output-format", "--input-format", "--resume", "-r", "--continue", "-c", "--session-id", "--worktree", "-w"},
		example:  "--permission-mode acceptEdits", read: readClaudeLine,
	}
}

// NewHeadless finds an agent on PATH. It will be given args at every turn, and
// nothing else that bears on what it may do.
func NewHeadless(name string, args []string, environ env.Env) (Headless, error) {
	c, err := clientNamed(name)
	if err != nil {
		return Headless{}, err
	}
	d := dialectOf(name)
	for _, arg := range args {
		if flag, _, _ := strings.Cut(arg, "="); slices.Contains(d.reserved, flag) {
			return Headless{}, fmt.Errorf("goalhost cannot drive %s with %s; leave that flag out, or give the whole command with --agent-cmd", c.title, flag)
		}
	}
	program := locate(c.program, environ)
	if program == "" {
		return Headless{}, fmt.Errorf("%s is not on PATH; install %s, or choose another agent with --agent", c.program, c.title)
	}
	return Headless{Name: name, Program: program, Example: d.example, args: args, dialect: d}, nil
}

// Args returns the arguments for a turn that continues a session, or with "" begins one.
func (h Headless) Args(session string) []string {
	args := slices.Concat(h.dialect.subcommand, h.args, h.dialect.flags)
	if session != "" {
		args = append(args, h.dialect.resume, session)
	}
	return append(args, h.dialect.last...)
}

// NewTurn returns a reader for one turn's output, which passes on what the agent does.
func (h Headless) NewTurn(show func(Activity)) *Turn {
	return &Turn{read: h.dialect.read, show: show}
}
