package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/gate"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/lesson"
	"github.com/goalhost/goalhost/host/records"
	"github.com/goalhost/goalhost/sdk"
)

// maxChangesKept bounds the changed paths that one event lists.
const maxChangesKept = 100

// round is one look at a checkout: its files, and the gates run on them.
type round struct {
	// goal is a copy, whose items change as they are tried.
	goal       goal.Goal
	forPlugins sdk.Goal
	iteration  int
	root       string
	seen       *checkout.Observation
	runner     gate.Runner
	session    *sdk.Session
	agent      func() *sdk.AgentFacts

	results map[string]goal.Result
	// inHand is the item that the agent should work on next.
	inHand string
}

// newRound observes the checkout that the caller works in. The caller closes the round.
func (e *Engine) newRound(ctx context.Context, g goal.Goal, dir string, iteration int) (*round, error) {
	tracker, err := e.tracker(&g, dir)
	if err != nil {
		return nil, err
	}
	plugins := e.Plugins(g.Contract, tracker.Root, false)
	plugins.Preload(g.Gates, g.PolicyModules)
	seen, err := tracker.Observe(ctx)
	if err != nil {
		plugins.Close()
		return nil, err
	}
	g.Items = slices.Clone(g.Items)
	r := &round{goal: g, iteration: iteration, root: tracker.Root, seen: seen, results: map[string]goal.Result{}}
	r.agent = sync.OnceValue(func() *sdk.AgentFacts { return e.hookFacts(&g) })
	r.runner = e.runner(g.Contract, plugins, r.root, "")
	r.runner.Started, r.runner.Finished = e.Started, e.Finished
	r.forPlugins = e.Masked(g).ForPlugins(iteration)
	r.runner.Request = func(gate goal.Gate) (sdk.Request, error) { return r.request(ctx, gate) }
	return r, nil
}

func (r *round) close() { r.runner.Plugins.Close() }

// keepTurnLogs makes the gates log to the project. A project that cannot be written only goes without.
func (r *round) keepTurnLogs() {
	if dir, err := filesOf(&r.goal, r.root).TurnLogs(r.iteration); err == nil {
		r.runner.LogDir = dir
	}
}

func (e *Engine) tracker(g *goal.Goal, dir string) (checkout.Tracker, error) {
	root, err := e.workplace(g)
	if err != nil {
		return checkout.Tracker{}, err
	}
	ignore := []string{records.Folder, lesson.File}
	if g.Records != "" {
		ignore = append(ignore, filepath.ToSlash(filepath.Join(g.Records, g.ID)))
	}
	return checkout.Tracker{
		Checkout: checkout.Checkout{Root: root, Repo: g.Repo},
		Dir:      dir, Env: e.gateEnv(g.Contract), Ignore: ignore, Protect: g.Protect,
	}, e.checkStateOutside(root)
}

// workplace is the checkout that a verdict must cover: the caller's if it is
// one of the goal's repository, else where the agent last was.
func (e *Engine) workplace(g *goal.Goal) (string, error) {
	candidates := []string{g.Checkout(), g.Project}
	if e.Checkout.Repo == g.Repo {
		candidates = slices.Insert(candidates, 0, e.Checkout.Root)
	}
	if at := slices.IndexFunc(candidates, exists); at >= 0 {
		return candidates[at], nil
	}
	return "", fmt.Errorf("the project %s was moved or deleted; put it back and run `goalhost resume`, or arm a new goal where it is now", g.Project)
}

// hookFacts is nil unless the agent that the goal was armed for holds it by its hooks.
func (e *Engine) hookFacts(g *goal.Goal) *sdk.AgentFacts {
	if g.Owner.Driven || e.Holder(g) != g.Agent {
		return nil
	}
	machine := e.Setup()
	machine.Project, machine.Dir = g.Project, g.Project
	facts := machine.HookFacts(g.Agent)
	return &facts
}

func (r *round) request(ctx context.Context, g goal.Gate) (req sdk.Request, err error) {
	req = sdk.Request{Goal: r.forPlugins, Facts: baseFacts(r.goal.Contract), State: r.goal.GateState[g.Name]}
	req.Facts.Git, req.Facts.Agent, req.Facts.Session, req.Facts.Changes = r.seen.Git(), r.agent(), r.session, r.seen.Changes
	for _, finding := range r.goal.Accepted {
		req.Accepted = append(req.Accepted, finding.ID)
	}
	if g.Traits.Contents {
		req.Facts.Changes, err = r.seen.WithContents(ctx)
	}
	return req, err
}

// evaluation is what the ledger keeps of the round.
func (r *round) evaluation() *goal.Evaluation {
	ev := &goal.Evaluation{
		Iteration: r.iteration, Checkout: r.root, Branch: r.seen.Branch, Commit: r.seen.Commit,
		Changed: r.seen.SinceLast[:min(len(r.seen.SinceLast), maxChangesKept)], Past: r.past(),
	}
	for _, gate := range r.goal.Gates {
		ev.Results = append(ev.Results, r.results[gate.Name])
	}
	for _, item := range r.goal.Items {
		if result, tried := r.results[item.GateName()]; tried {
			ev.Results = append(ev.Results, result)
		}
	}
	return ev
}
