package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
)

// StopTimeout is how long every agent is told to wait for the stop hook, and
// for the prompt hook, which may run gates to arm a goal. It is the same for
// every goal, because Codex withdraws its trust from an entry that changes.
const StopTimeout = 24 * time.Hour

const (
	claudeName  = "claude"
	codexName   = "codex"
	cursorName  = "cursor"
	geminiName  = "gemini"
	copilotName = "copilot"
)

// client is all that differs between agents. Each has a file of its own.
type client struct {
	name, title string
	// program is the agent's command, and resume the arguments before a session's id.
	program, resume string
	// sessionVariable holds the session's id in the agent's shell; shellVariable only marks that shell.
	sessionVariable, shellVariable string

	// folder is the agent's folder in the home, which folderVariable moves, and
	// in a project, unless it has a projectFolder.
	folder, folderVariable, projectFolder string
	// hooksFile is inside that folder.
	hooksFile string
	syntax    settings.Syntax
	events    []event
	// grouped says that an event lists groups of hooks, and versioned that the file needs "version": 1.
	grouped, versioned bool
	// validate, if set, refuses a file that parses but that the agent drops.
	validate func(*settings.Document) error
	// entry writes one hook as the agent wants it.
	entry func(hook Hook, command string) hookEntry
	// timeoutUnit is that of a hook's time-out, and defaultTimeout applies without one.
	timeoutUnit, defaultTimeout time.Duration

	// skill returns the file that offers /goalhost, inside the agent's folder.
	skill       func(body string) file
	skillPrefix string
	// manifests returns those of a plugin folder; it is nil if the agent has none.
	manifests func() []file

	// read fills in what is particular to the agent's payloads.
	read  func(*Event, gjson.Result, env.Env)
	reply func(Hook, Reply) []byte
	// call reads a model call from a line of a transcript.
	call func(line gjson.Result) (modelCall, bool)
	// mode reads the permission mode from a line, or "".
	mode func(line gjson.Result) string
	// turnEnd says whether a line shows how its turn stands.
	turnEnd func(line gjson.Result) (end TurnEnd, decided bool)
	// transcripts is a glob in the user's folder, up to a session's id.
	transcripts string

	// surveyHooks finds goalhost's hooks and what stops them; surveyRest, the other facts.
	surveyHooks, surveyRest func(*survey)
}

// event is an agent's name for a hook.
type event struct {
	hook Hook
	name string
}

// clients lists the agents, the default first.
func clients() []*client { return []*client{&claude, &codex, &cursor, &gemini, &copilot} }

// Names lists the agents that goalhost knows, the default first.
func Names() []string {
	var names []string
	for _, c := range clients() {
		names = append(names, c.name)
	}
	return names
}

func clientNamed(name string) (*client, error) {
	all := clients()
	i := slices.IndexFunc(all, func(c *client) bool { return c.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown agent %q; choose one of %s", name, strings.Join(Names(), ", "))
	}
	return all[i], nil
}

// Title returns an agent's name for a sentence, such as "Claude Code".
func Title(name string) string {
	if c, err := clientNamed(name); err == nil {
		return c.title
	}
	return name
}

// ResumeCommand returns the command that opens a session again, or "" if there is none.
func ResumeCommand(s Session) string {
	c, err := clientNamed(s.Agent)
	if err != nil || s.ID == "" {
		return ""
	}
	return c.program + " " + c.resume + " " + quote(s.ID)
}

func timeoutOf(hook Hook) time.Duration {
	switch hook {
	case Stop, Prompt:
		return StopTimeout
	case SessionEnd:
		// Agents hold up their own exit for this one, and Codex allows no more.
		return 3 * time.Second
	}
	return time.Minute
}
