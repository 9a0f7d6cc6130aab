package engine

import (
	"context"
	"slices"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/preflight"
	"github.com/goalhost/goalhost/sdk"
)

// Terms say how a planned goal is to be started.
type Terms struct {
	// Session is the session that is to own the goal, if not the caller's.
	Session string
	// Driven gives the goal to this process, for `goalhost run`, and needs no hooks.
	Driven bool
	// DryRun writes nothing and runs nothing. Fix allows the settings' other safe fixes.
	DryRun, Fix bool
	// OnlyLook says that no arming follows, so preflight also reports what arming would mend.
	OnlyLook bool
	// Consent asks the person about a native plugin.
	Consent plugin.Consent
}

// Readiness is what preflight found.
type Readiness struct {
	Checks []goal.Result
	// Edits are the changes that arming makes to the agent's settings. The checks take them as made.
	Edits []setup.Edit
}

// Preflight pins g's plugins, learns the traits of its gates, and runs the checks.
func (e *Engine) Preflight(ctx context.Context, g *goal.Goal, terms Terms) (ready Readiness, err error) {
	if !terms.DryRun {
		if g.Plugins, err = plugin.Pin(ctx, e.Dirs, g.Plugins, terms.Consent); err != nil {
			return ready, err
		}
	}
	plugins := e.Plugins(g.Contract, g.Project, terms.DryRun)
	defer plugins.Close()
	if err := describe(ctx, plugins, &g.Contract); err != nil {
		return ready, err
	}
	in := preflight.Input{
		Contract: g.Contract, Items: g.Items, Goal: g.ForPlugins(0), DryRun: terms.DryRun,
		Runner: e.runner(g.Contract, plugins, g.Project, ""),
	}
	for _, handler := range e.Linked {
		in.Checks = append(in.Checks, handler.Description)
	}
	if !terms.Driven {
		machine := e.Setup()
		if ready.Edits, err = machine.Prepare(g.Agent, g.Limits.MaxIterations, terms.Fix); err != nil {
			return ready, err
		}
		in.Agent, in.Session = machine.Facts(g.Agent, ready.Edits), e.sessionFacts()
		if terms.OnlyLook && len(ready.Edits) > 0 {
			in.Unmended = new(machine.Facts(g.Agent, nil))
		}
	}
	// The session's own goal is about to be replaced, so it holds nothing against this one.
	except := []string{g.ID}
	if own, _ := e.forSession(terms.Session).owned(); own != nil {
		except = append(except, own.ID)
	}
	// A goal that cannot be read holds no resource that could be named.
	in.Others, _ = e.others(except...)
	ready.Checks = preflight.Run(ctx, in)
	return ready, nil
}

// describe has each gate's, check's and policy's type look over its settings.
func describe(ctx context.Context, plugins *plugin.Host, c *goal.Contract) error {
	for _, kind := range []struct {
		op    sdk.Op
		users *[]goal.Gate
	}{{sdk.OpGate, &c.Gates}, {sdk.OpPreflight, &c.Checks}, {sdk.OpPolicy, &c.PolicyModules}} {
		users := slices.Clone(*kind.users)
		for at, user := range users {
			traits, err := plugins.Describe(ctx, kind.op, user)
			if err != nil {
				return err
			}
			users[at].Traits = traits
		}
		*kind.users = users
	}
	return nil
}

func (e *Engine) sessionFacts() *sdk.Session {
	c := e.Caller
	if c.ID == "" {
		return nil
	}
	session := &sdk.Session{ID: c.ID, Hooked: c.Hooked, PermissionMode: c.PermissionMode}
	if c.Transcript == "" {
		c.Transcript = transcript.Find(c.Session, e.Env)
	}
	if usage, _, err := transcript.ReadUsage(c.Agent, c.Transcript, transcript.Bookmark{}); err == nil && usage.ContextTokens > 0 {
		session.Usage = &usage
	}
	return session
}

// forSession returns an engine whose caller speaks for the given session; "" is the caller's own.
func (e *Engine) forSession(id string) *Engine {
	if id == "" || id == e.Caller.ID {
		return e
	}
	other := *e
	other.Caller = Caller{Actor: e.Caller.Actor, Session: agent.Session{ID: id}}
	return &other
}
