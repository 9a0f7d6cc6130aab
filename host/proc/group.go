// Package proc keeps child processes from outliving goalhost, and tells a live
// process from a later one with the same id.
package proc

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// Group is a set of commands, with all that they start. It ends when it is
// stopped or when goalhost dies, even by SIGKILL. Add commands from one
// goroutine, before Stop.
type Group struct {
	job     *job
	stopped sync.Once
}

// NewGroup returns an empty group. Stop it to free it.
func NewGroup() (*Group, error) {
	job, err := newJob()
	if err != nil {
		return nil, fmt.Errorf("cannot make a process group: %w; check the limits on processes and open files", err)
	}
	return &Group{job: job}, nil
}

// Start starts cmd in the group, with no terminal to prompt on.
func (g *Group) Start(cmd *exec.Cmd) error { return g.job.start(cmd) }

// Add makes cmd join the group when a library starts it. Prefer [Group.Start].
func (g *Group) Add(cmd *exec.Cmd) { g.job.add(cmd) }

// Stop kills the group's processes. If one of its commands still runs, they are
// first asked to end and given up to grace. The caller still waits for its commands.
func (g *Group) Stop(grace time.Duration) { g.stopped.Do(func() { g.job.stop(grace) }) }

// ExitCode returns a process's exit code as a shell reports it: 128 plus the signal, if one ended it.
func ExitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
