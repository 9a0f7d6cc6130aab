// Package headless knows the command line that has each agent work one turn
// unattended, and reads what the agent prints meanwhile.
package headless

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
)

// Client is an agent that works one turn at a time, with no person and no
// terminal. It reads the prompt from standard input.
type Client struct {
	// Name is one of [agent.Names].
	Name string
	// Program is the path of the agent's command.
	Program string
	// Example is an argument list that lets the agent edit files. goalhost only ever suggests it.
	Example string

	args    []string
	dialect dialect
}

// New finds an agent on PATH. It will be given args at every turn, and
// nothing else that bears on what it may do.
func New(name string, args []string, environ env.Env) (Client, error) {
	c, err := agent.Named(name)
	if err != nil {
		return Client{}, err
	}
	d := dialectOf(name)
	for _, arg := range args {
		if flag, _, _ := strings.Cut(arg, "="); slices.Contains(d.reserved, flag) {
			return Client{}, fmt.Errorf("goalhost cannot drive %s with %s; leave that flag out, or give the whole command with --agent-cmd", c.Title, flag)
		}
	}
	program := shell.LookPath(environ, c.Program)
	if program == "" {
		return Client{}, fmt.Errorf("%s is not on PATH; install %s, or choose another agent with --agent", c.Program, c.Title)
	}
	return Client{Name: name, Program: program, Example: d.example, args: args, dialect: d}, nil
}

// Args returns the arguments for a turn that continues a session, or with "" begins one.
func (h Client) Args(session string) []string {
	args := slices.Concat(h.dialect.subcommand, h.args, h.dialect.flags)
	if session != "" {
		args = append(args, h.dialect.resume, session)
	}
	return append(args, h.dialect.last...)
}

// NewTurn returns a reader for one turn's output, which passes on what the agent does.
func (h Client) NewTurn(show func(Activity)) *Turn {
	return &Turn{read: h.dialect.read, show: show}
}
