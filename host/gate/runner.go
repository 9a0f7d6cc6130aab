// Package gate runs gates and checks: it runs the command, keeps its output,
// asks the type's plugin for a verdict, and makes the result safe to store and show.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/sdk"
)

const (
	defaultTimeout = 10 * time.Minute
	// timeToJudge is the least that a plugin gets after a command that nearly timed out.
	timeToJudge = 5 * time.Second
)

// Runner runs gates in one checkout. It calls its functions one at a time, on the caller's goroutine.
type Runner struct {
	Plugins *plugin.Host
	// Op is sdk.OpGate or sdk.OpPreflight.
	Op sdk.Op
	// Root is the checkout.
	Root string
	// LogDir gets NAME.log for each gate with a command. If it is "", no log is kept.
	LogDir string
	Shell  string
	Env    env.Env
	// Keys are secrets to mask besides those of Env.
	Keys []string
	// Concurrency is how many gates run at a time.
	Concurrency int
	// Timeout applies to each gate that sets none.
	Timeout time.Duration
	// Request gives a gate's goal, facts, state and accepted findings. The runner adds the rest.
	Request func(goal.Gate) (sdk.Request, error)
	// Started and Finished, if set, are told of each gate that is run.
	Started  func(name string)
	Finished func(goal.Result)
}

// Run runs one gate, whatever it needs. It never passes once ctx is done.
func (r Runner) Run(ctx context.Context, g goal.Gate) goal.Result {
	g.Needs = nil
	return r.RunAll(ctx, []goal.Gate{g}, nil)[0]
}

// attempt is one run of one gate.
type attempt struct {
	Runner
	gate    goal.Gate
	environ env.Env
	masker  secret.Masker
	timeout time.Duration
	// log is the path of the command's log, once there is one.
	log string
}

func (r Runner) newAttempt(g goal.Gate, masker secret.Masker) *attempt {
	return &attempt{
		Runner: r, gate: g, masker: masker,
		environ: slices.Concat(r.Env, ownEnv(g)),
		timeout: cmp.Or(time.Duration(g.Timeout), r.Timeout, defaultTimeout),
	}
}

func ownEnv(g goal.Gate) env.Env {
	var own env.Env
	for _, name := range slices.Sorted(maps.Keys(g.Env)) {
		own = own.With(name, g.Env[name])
	}
	return own
}

func (a *attempt) run(ctx context.Context, req sdk.Request) (result goal.Result) {
	began := time.Now()
	defer func() {
		// A panic would exit with 2, which agents read as "keep going".
		if fault := recover(); fault != nil {
			result = couldNotRun(fmt.Errorf("internal error: %v; report this as a bug", fault))
		}
		result.Log, result.DurationMS = a.log, time.Since(began).Milliseconds()
	}()
	if ctx.Err() == nil {
		result = a.judge(ctx, req, began.Add(a.timeout))
	}
	if ctx.Err() != nil {
		return cutShort(ctx, result.Detail)
	}
	return result
}

func (a *attempt) judge(ctx context.Context, req sdk.Request, deadline time.Time) goal.Result {
	req = maskRequest(req, a.masker)
	req.Op, req.Config, req.Cwd = a.Op, a.gate.With, a.gate.Cwd
	if a.gate.Run != "" {
		var unjudged goal.Result
		if req.Run, unjudged = a.runCommand(ctx, deadline); req.Run == nil {
			return unjudged
		}
		deadline = time.Now().Add(max(time.Until(deadline), timeToJudge))
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	resp, err := a.Plugins.Call(ctx, cmp.Or(a.gate.Type, goal.DefaultGateType), req)
	switch {
	case errors.Is(err, plugin.ErrDryRun):
		return goal.Result{Status: goal.Skipped, Summary: err.Error()}
	case err != nil:
		return couldNotRun(err)
	}
	return goal.Result{
		Status: goal.Status(resp.Status), Summary: resp.Summary, Detail: resp.Detail, Fix: resp.Fix,
		Measure: resp.Measure, Findings: resp.Findings, Notes: resp.Notes, State: resp.State,
	}
}

func couldNotRun(err error) goal.Result {
	return goal.Result{Status: goal.CouldNotRun, Summary: err.Error()}
}

// cutShort is the result of a gate whose caller stopped waiting.
func cutShort(ctx context.Context, detail string) goal.Result {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return goal.Result{Status: goal.TimedOut, Summary: "the time for all gates ran out; make them faster", Detail: detail}
	}
	return couldNotRun(errors.New("interrupted before it finished; run it again"))
}
