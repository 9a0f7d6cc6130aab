package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
)

// Client is what every part of goalhost needs to know of an agent. Each has a file of its own.
type Client struct {
	// Name is as in --agent, Title is for a sentence, and Program is the agent's command.
	Name, Title, Program string
	// Folder is the agent's folder in the home, which FolderVariable moves.
	Folder, FolderVariable string
	// Events are the hooks that the agent has.
	Events []HookName

	// homeVariable stands for the home itself.
	homeVariable string
	// resume is the argument before a session's id.
	resume string
	// sessionVariable holds the session's id in the agent's shell; shellVariable only marks that shell.
	sessionVariable, shellVariable string
	// read fills in what is particular to the agent's payloads.
	read  func(*Event, gjson.Result, env.Env)
	reply func(HookName, Reply) []byte
}

// HookName is an agent's name for a hook.
type HookName struct {
	Hook Hook
	Name string
}

// clients lists the agents, the default first.
func clients() []*Client { return []*Client{&Claude, &Codex, &Cursor, &Gemini, &Copilot} }

// Names lists the agents that goalhost knows, the default first.
func Names() []string {
	var names []string
	for _, c := range clients() {
		names = append(names, c.Name)
	}
	return names
}

// Named returns the agent of that name.
func Named(name string) (*Client, error) {
	all := clients()
	i := slices.IndexFunc(all, func(c *Client) bool { return c.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown agent %q; choose one of %s", name, strings.Join(Names(), ", "))
	}
	return all[i], nil
}

// Title returns an agent's name for a sentence, such as "Claude Code".
func Title(name string) string {
	if c, err := Named(name); err == nil {
		return c.Title
	}
	return name
}

// ResumeCommand returns the command that opens a session again, or "" if there is none.
func ResumeCommand(s Session) string {
	c, err := Named(s.Agent)
	if err != nil || s.ID == "" {
		return ""
	}
	return c.Program + " " + c.resume + " " + shell.Quote(s.ID)
}

// UserFolder returns the folder of the person's own settings and transcripts.
func (c *Client) UserFolder(environ env.Env) string {
	home := cmp.Or(variable(environ, c.homeVariable), environ.Home())
	return cmp.Or(variable(environ, c.FolderVariable), filepath.Join(home, c.Folder))
}

func (c *Client) nameOf(hook Hook) HookName {
	for _, e := range c.Events {
		if e.Hook == hook {
			return e
		}
	}
	return HookName{Hook: hook}
}
