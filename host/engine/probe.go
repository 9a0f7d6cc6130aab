package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/preflight"
	"github.com/goalhost/goalhost/sdk"
)

// Probe is one question to a plugin about the project as it is, outside any goal.
type Probe struct {
	// What is the name of a configured gate, check or policy, a type, or the path of a built plugin.
	What string
	// Op and Handler, if set, pick among a module's handlers.
	Op      sdk.Op
	Handler string
	// With and Run, if set, stand in for the config's.
	With    json.RawMessage
	Run     string
	Consent func(name string, p goal.Plugin) bool
}

// Exchange is what a plugin was asked, and what it answered.
type Exchange struct {
	Request  *sdk.Request `json:"request"`
	Response sdk.Response `json:"response"`
}

// Try carries out a probe. Where the plugin was asked but gave no answer, it returns the request too.
func (e *Engine) Try(ctx context.Context, p Probe) (x Exchange, err error) {
	g, subject, err := e.planProbe(ctx, &p)
	if err != nil {
		return x, err
	}
	plugins := e.Plugins(g.Contract, g.Project, false)
	defer plugins.Close()
	if p.Op == "" {
		if p.Op, err = opOf(ctx, plugins, subject.Type); err != nil {
			return x, err
		}
	}
	if subject.Traits, err = plugins.Describe(ctx, p.Op, subject); err != nil {
		return x, err
	}
	plugins.Trace = func(req sdk.Request, resp sdk.Response) { x = Exchange{&req, resp} }
	err = e.askOnce(ctx, plugins, &g, p.Op, subject)
	return x, err
}

// planProbe returns a goal that holds only the plugin to try, and the gate that uses it.
func (e *Engine) planProbe(ctx context.Context, p *Probe) (g goal.Goal, subject goal.Gate, err error) {
	if g, err = e.Plan(ctx, Order{}); err != nil {
		return g, subject, err
	}
	cfg, err := config.Load(g.Project, e.Env, config.Flags{})
	if err != nil {
		return g, subject, err
	}
	available := map[string]goal.Plugin{}
	maps.Copy(available, cfg.Plugins)
	subject, p.Op = p.configured(cfg)
	if _, declared := available[p.What]; subject.Name == "" && !declared && namesFile(e.absolute(p.What)) {
		// The brackets keep it apart from every other type.
		subject.Type = "(" + filepath.Base(p.What) + ")"
		available[subject.Type] = goal.Plugin{Runtime: plugin.RuntimeOf(p.What), Source: e.absolute(p.What)}
	}
	subject.Name, subject.Run = p.What, cmp.Or(p.Run, subject.Run)
	subject.Type = path.Join(subject.Type, p.Handler)
	if p.With != nil {
		subject.With = p.With
	}
	g.Plugins = plugin.Used(available, []goal.Gate{subject})
	// A module is run from where it is, so that its drafts do not pile up in the state folder.
	if name, _, _ := strings.Cut(subject.Type, "/"); g.Plugins[name].Runtime == goal.Process {
		g.Plugins, err = plugin.Pin(ctx, e.Dirs, g.Plugins, p.Consent)
	}
	return g, subject, err
}

// configured returns the gate, check or policy that p names, or else a nameless one of that type.
func (p *Probe) configured(cfg config.Config) (goal.Gate, sdk.Op) {
	lists := [][]goal.Gate{cfg.Gates, cfg.Checks, cfg.PolicyModules}
	for i, op := range []sdk.Op{sdk.OpGate, sdk.OpPreflight, sdk.OpPolicy} {
		at := slices.IndexFunc(lists[i], func(g goal.Gate) bool { return g.Name == p.What })
		if at >= 0 && cmp.Or(p.Op, op) == op && p.Handler == "" {
			return lists[i][at], op
		}
	}
	return goal.Gate{Type: p.What}, p.Op
}

// namesFile counts a module that is yet to be built, so that the error says so.
func namesFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() || plugin.RuntimeOf(path) == goal.WASM
}

// opOf takes a module that does not describe itself for a gate.
func opOf(ctx context.Context, plugins *plugin.Host, typ string) (sdk.Op, error) {
	handlers, err := plugins.Handlers(ctx, typ)
	if err != nil || len(handlers) == 0 {
		return sdk.OpGate, err
	}
	_, name, _ := strings.Cut(typ, "/")
	at, err := sdk.Pick(handlers, sdk.OpDescribe, name)
	if err != nil {
		return "", err
	}
	return handlers[at].Op, nil
}

// askOnce puts the question as arming or a stop would. The files that git sees as changed stand for the changes since arming.
func (e *Engine) askOnce(ctx context.Context, plugins *plugin.Host, g *goal.Goal, op sdk.Op, subject goal.Gate) (err error) {
	req := sdk.Request{Goal: g.ForPlugins(0), Facts: baseFacts(g.Contract)}
	req.Facts.Agent = new(e.Setup().Facts(g.Agent, nil))
	if req.Facts.Git, err = e.Checkout.Git(ctx, e.Env); err != nil {
		return err
	}
	in := policyInput(g, 0, sdk.PolicyEvent{Agent: g.Agent}, e.Now())
	if req.Facts.Git != nil {
		in.Changes = append(in.Changes, req.Facts.Git.Dirty...)
	}
	for _, name := range in.Changes {
		change := sdk.Change{Path: name, Status: sdk.Modified}
		if !exists(filepath.Join(g.Project, name)) {
			change.Status = sdk.Deleted
		}
		req.Facts.Changes = append(req.Facts.Changes, change)
	}
	runner := e.runner(g.Contract, plugins, g.Project, "")
	runner.Request = func(goal.Gate) (sdk.Request, error) { return req, nil }
	var result goal.Result
	switch op {
	case sdk.OpPolicy:
		req.Op, req.Config, req.Input = op, subject.With, &in
		_, err = plugins.Call(ctx, subject.Type, req)
	case sdk.OpPreflight:
		subject.Needs = nil
		g.Checks = []goal.Gate{subject}
		results := preflight.Run(ctx, preflight.Input{Contract: g.Contract, Goal: req.Goal, Agent: *req.Facts.Agent, Runner: runner})
		result = results[len(results)-1]
	default:
		result = runner.Run(ctx, subject)
	}
	if result.Status == goal.CouldNotRun || result.Status == goal.TimedOut {
		return fmt.Errorf("%s: %s", result.Status, result.Summary)
	}
	return err
}
