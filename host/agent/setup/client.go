package setup

import (
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
)

// client is an agent, and how its settings differ from the others'. Each has files of its own.
type client struct {
	*agent.Client
	// projectFolder is the agent's folder in a project, if not named as in the home.
	projectFolder string
	// hooksFile is inside the agent's folder.
	hooksFile string
	syntax    settings.Syntax
	// grouped says that an event lists groups of hooks, and versioned that the file needs "version": 1.
	grouped, versioned bool
	// validate, if set, refuses a file that parses but that the agent drops.
	validate func(*settings.Document) error
	// entry writes one hook as the agent wants it.
	entry func(hook agent.Hook, command string) hookEntry
	// timeoutUnit is that of a hook's time-out, and defaultTimeout applies without one.
	timeoutUnit, defaultTimeout time.Duration

	// skill returns the file that offers /goalhost, inside the agent's folder.
	skill       func(body string) file
	skillPrefix string
	// manifests returns those of a plugin folder; it is nil if the agent has none.
	manifests func() []file

	// surveyHooks finds goalhost's hooks and what stops them; surveyRest, the other facts.
	surveyHooks, surveyRest func(*survey)
}

// clients lists the agents, the default first.
func clients() []*client { return []*client{&claude, &codex, &cursor, &gemini, &copilot} }

func clientNamed(name string) (*client, error) {
	known, err := agent.Named(name)
	for _, c := range clients() {
		if c.Client == known {
			return c, nil
		}
	}
	return nil, err
}
