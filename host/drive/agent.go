package drive

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/headless"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/shell"
)

// CommandName stands for an agent's name when the agent is any command.
const CommandName = "command"

const (
	// grace lets an agent save its conversation, and end the commands that it started.
	grace = 5 * time.Second
	// drain is how long output is awaited from a process that the agent left running.
	drain = 3 * time.Second
)

// Agent is a program that works one turn for each prompt on its standard input.
type Agent struct {
	// Name is one of agent.Names, or [CommandName].
	Name string
	// Advice says how to let the agent edit files, if it was given no arguments.
	Advice string

	command func(session string) *exec.Cmd
	newTurn func(show func(headless.Activity)) *headless.Turn
}

// Client returns a known agent, run with args.
func Client(name string, args []string, environ env.Env) (Agent, error) {
	h, err := headless.New(name, args, environ)
	if err != nil {
		return Agent{}, err
	}
	a := Agent{Name: name, newTurn: h.NewTurn}
	a.command = func(session string) *exec.Cmd { return exec.Command(h.Program, h.Args(session)...) }
	if len(args) == 0 {
		a.Advice = agent.Title(name) + " cannot ask for permissions here, and has only those of its own settings. To let it edit files, add: -- " + h.Example
	}
	return a, nil
}

// Command returns the agent that a shell's command line starts, with args
// added as words. It has no conversation to continue.
func Command(line string, args []string, environ env.Env) (Agent, error) {
	if line = strings.TrimSpace(line); line == "" {
		return Agent{}, errors.New("--agent-cmd is empty; give a command that reads a prompt from standard input")
	}
	if len(args) > 0 {
		line += ` "$@"`
	}
	command := func(string) *exec.Cmd {
		cmd := shell.Command(shell.Default(environ), line)
		cmd.Args = append(append(cmd.Args, "agent-cmd"), args...)
		return cmd
	}
	return Agent{Name: CommandName, command: command, newTurn: headless.NewPlainTurn}, nil
}

// assignment is one turn's work.
type assignment struct {
	session, prompt, dir string
	env                  env.Env
	show                 func(headless.Activity)
}

// work runs one turn, or as much of it as comes before ctx ends. Whatever the
// agent leaves running is ended too, so that nothing edits files under the gates.
func (a Agent) work(ctx context.Context, job assignment) headless.Outcome {
	turn, cmd := a.newTurn(job.show), a.command(job.session)
	cmd.Dir, cmd.Env, cmd.WaitDelay = job.dir, job.env, drain
	if err := run(ctx, cmd, strings.NewReader(job.prompt), turn); err != nil {
		return headless.Outcome{Failure: err.Error(), NeverStarted: true}
	}
	return turn.End(proc.ExitCode(cmd.ProcessState))
}

// run fails only if cmd could not be started.
func run(ctx context.Context, cmd *exec.Cmd, prompt io.Reader, turn *headless.Turn) error {
	group, err := proc.NewGroup()
	if err != nil {
		return err
	}
	defer group.Stop(0)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = prompt, turn.Stdout(), turn.Stderr()
	if err := group.Start(cmd); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { group.Stop(grace) })()
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return err
	}
	return nil
}
