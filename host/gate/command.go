package gate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/sdk"
)

const (
	// grace is the time between SIGTERM and SIGKILL. A hook that is told to end has 1.5 s in all.
	grace = 500 * time.Millisecond
	// linger is how long the children of a finished command may go on printing.
	linger = 50 * time.Millisecond
)

// runCommand returns the outcome of the gate's command. If there is none to judge, the result says why.
func (a *attempt) runCommand(ctx context.Context, deadline time.Time) (*sdk.Run, goal.Result) {
	a.Shell = cmp.Or(a.Shell, "/bin/sh")
	cmd := shell.Command(a.Shell, a.gate.Run)
	cmd.Dir = filepath.Join(a.Root, filepath.FromSlash(a.gate.Cwd))
	cmd.Env = a.environ.With("PWD", cmd.Dir)
	if info, err := os.Stat(cmd.Dir); err != nil || !info.IsDir() {
		return nil, couldNotRun(fmt.Errorf("its folder %s is missing; create it, or correct the gate's `cwd`", cmp.Or(a.gate.Cwd, a.Root)))
	}
	out := &output{masker: a.masker, log: io.Discard}
	// A log is a convenience: a gate runs without one, and its result then names none.
	if log, err := createLog(a.LogDir, a.gate.Name); err == nil {
		defer log.Close()
		out.log, a.log = log, log.Name()
	}

	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	started := time.Now()
	ended, err := execute(ctx, cmd, out)
	if err != nil {
		return nil, couldNotRun(fmt.Errorf("%w; check that the shell %s can start", err, a.Shell))
	}
	if !ended {
		return nil, goal.Result{
			Status: goal.TimedOut, Summary: fmt.Sprintf("timed out after %s", a.timeout), Detail: lastLines(out.String()),
			Fix: "find what hangs or is slow; a gate gets no input, and must end by itself",
		}
	}
	run := &sdk.Run{
		Command: a.masker.Mask(a.gate.Run), Cwd: a.gate.Cwd, ExitCode: proc.ExitCode(cmd.ProcessState),
		Output: out.String(), Truncated: out.dropped > 0, StartedAt: started, DurationMS: time.Since(started).Milliseconds(),
	}
	outcome := shell.Outcome{Shell: a.Shell, Script: a.gate.Run, Env: a.environ, ExitCode: run.ExitCode, Output: run.Output}
	if cause, fix := outcome.NotRun(); cause != "" {
		return nil, goal.Result{Status: goal.CouldNotRun, Summary: cause, Fix: fix, Detail: lastLines(run.Output)}
	}
	return run, goal.Result{}
}

// execute runs cmd with no input, and leaves none of its processes behind. It
// reports whether cmd ended by itself, before ctx did.
func execute(ctx context.Context, cmd *exec.Cmd, out *output) (ended bool, err error) {
	group, err := proc.NewGroup()
	if err != nil {
		return false, err
	}
	defer group.Stop(0)
	r, w, err := newPipe()
	if err != nil {
		return false, err
	}
	defer r.Close()
	cmd.Stdout, cmd.Stderr = w, w
	err = group.Start(cmd)
	_ = w.Close()
	if err != nil {
		return false, err
	}

	drained := background(func() { out.capture(r) })
	exited := background(func() { _ = cmd.Wait() }) // The outcome is in cmd.ProcessState.
	select {
	case <-exited:
		ended = true
		select {
		case <-drained:
		case <-time.After(linger):
		}
	case <-ctx.Done():
	}
	group.Stop(grace)
	// A daemon that has left the group may hold the pipe for ever.
	r.abandon()
	<-drained
	return ended, nil
}

// background runs work, and closes the channel when that is done.
func background(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}
