package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/checkout"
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
	Consent plugin.Consent
	// Log gets the start of what the plugin wrote to stderr.
	Log func(stderr string)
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
	plugins.Log = p.Log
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
	if _, declared := available[p.What]; subject.Name == "" && !declared && !e.IsBuiltIn(p.What) && namesPlugin(e.Absolute(p.What)) {
		if !isBuilt(e.Absolute(p.What)) {
			return g, subject, fmt.Errorf("%s is not a built plugin; run `goalhost plugin build DIR`, and name the file that it writes", p.What)
		}
		// The brackets keep it apart from every other type.
		subject.Type = "(" + filepath.Base(p.What) + ")"
		available[subject.Type] = goal.Plugin{Runtime: plugin.RuntimeOf(p.What), Source: e.Absolute(p.What)}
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

// IsBuiltIn reports whether goalhost itself offers a type of this name.
func (e *Engine) IsBuiltIn(name string) bool {
	return slices.ContainsFunc(slices.Concat(e.Linked, e.Served), func(h sdk.Handler) bool { return h.Name == name })
}

// namesPlugin counts a plugin's folder and a module that is yet to be built, so that the error says so.
func namesPlugin(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() || exists(filepath.Join(path, "main.go")) || plugin.RuntimeOf(path) == goal.WASM
}

// isBuilt keeps a person from being asked to consent to a source file.
func isBuilt(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil || plugin.RuntimeOf(path) == goal.WASM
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

// probeRequest holds what a stop would give subject. What is not committed stands for the changes since arming.
func (e *Engine) probeRequest(ctx context.Context, g *goal.Goal, subject goal.Gate) (sdk.Request, error) {
	req := sdk.Request{Goal: g.ForPlugins(0), Facts: baseFacts(g.Contract)}
	seen, err := checkout.Tracker{Checkout: e.Checkout, Env: e.Env}.Uncommitted(ctx)
	if err != nil {
		return req, err
	}
	req.Facts.Git, req.Facts.Agent, req.Facts.Changes = seen.Git(), e.hookFacts(g), seen.Changes
	if subject.Traits.Contents {
		req.Facts.Changes, err = seen.WithContents(ctx)
	}
	return req, err
}

// askOnce puts the question as arming or a stop would.
func (e *Engine) askOnce(ctx context.Context, plugins *plugin.Host, g *goal.Goal, op sdk.Op, subject goal.Gate) error {
	req, err := e.probeRequest(ctx, g, subject)
	if err != nil {
		return err
	}
	runner := e.runner(g.Contract, plugins, g.Project, "")
	runner.Request = func(goal.Gate) (sdk.Request, error) { return req, nil }
	var result goal.Result
	switch op {
	case sdk.OpPolicy:
		in := policyInput(g, 0, sdk.PolicyEvent{Agent: g.Agent}, e.Now())
		for _, change := range req.Facts.Changes {
			in.Changes = append(in.Changes, change.Path)
		}
		req.Op, req.Config, req.Input = op, subject.With, &in
		_, err = plugins.Call(ctx, subject.Type, req)
	case sdk.OpPreflight:
		subject.Needs = nil
		g.Checks = []goal.Gate{subject}
		results := preflight.Run(ctx, preflight.Input{Contract: g.Contract, Goal: req.Goal, Agent: e.Setup().Facts(g.Agent, nil), Runner: runner})
		result = results[len(results)-1]
	default:
		result = runner.Run(ctx, subject)
	}
	if result.Status == goal.CouldNotRun || result.Status == goal.TimedOut {
		return fmt.Errorf("%s: %s", result.Status, result.Summary)
	}
	return err
}
