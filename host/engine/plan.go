package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/brief"
	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/worklist"
)

const (
	// MaxObjective is the longest objective, in bytes.
	MaxObjective = 256 << 10

	baseIterations    = 20
	iterationsPerItem = 3
)

// Order is a goal as it was asked for.
type Order struct {
	Objective string       `json:"objective"`
	Flags     config.Flags `json:"flags"`
	// Worklist is a file, a folder or "auto"; From is a brief or another tool's contract.
	Worklist string `json:"worklist,omitempty"`
	From     string `json:"from,omitempty"`
	Agent    string `json:"agent,omitempty"`
	// SkipChecks is for a person, so it is never taken from a sandbox.
	SkipChecks []string `json:"-"`
	// Driven says that `goalhost run` will drive the agent, which may then be any program.
	Driven bool `json:"-"`
}

// Plan turns an order into a goal that is not yet recorded. It only reads.
// The objective may be empty, for a preflight of the project alone.
func (e *Engine) Plan(ctx context.Context, o Order) (goal.Goal, error) {
	var g goal.Goal
	if err := e.checkOrder(o); err != nil {
		return g, err
	}
	o.Flags.VerifyDir = e.relativeDir()
	o.Flags.Protect, o.Flags.Allow = e.fromRoot(o.Flags.Protect), e.fromRoot(o.Flags.Allow)
	rearmed := map[string]bool{}
	if o.From != "" {
		from, err := brief.Read(e.Absolute(o.From))
		if err != nil {
			return g, err
		}
		o.Objective, o.Flags, g.Items = cmp.Or(o.Objective, from.Objective), overlay(from.Flags, o.Flags), from.Items
		for _, gate := range from.Flags.Gates {
			rearmed[gate.Name] = true
		}
	}
	o.Flags.Agent = cmp.Or(o.Agent, e.Caller.Agent, e.Setup().Found()[0])
	cfg, err := config.Load(e.Checkout.Root, e.Env, o.Flags)
	if err != nil {
		return g, err
	}
	if err := policy.Check(cfg.Rego, cfg.PolicyData); err != nil {
		return g, err
	}
	if g.Items, err = e.items(ctx, o, cfg, g.Items); err != nil {
		return g, err
	}
	for at := range cfg.Gates {
		// A goal that is taken up again may have turned its gate green already.
		cfg.Gates[at].MustStartRed = cfg.Gates[at].MustStartRed && !rearmed[cfg.Gates[at].Name]
	}
	cfg.Limits.MaxIterations = cmp.Or(cfg.Limits.MaxIterations, o.defaultIterations(len(g.Items)))
	g.Contract = goal.Contract{
		ID: store.NewID(e.Now()), Objective: o.Objective, Project: e.Checkout.Root, Repo: e.Checkout.Repo,
		Agent: o.Flags.Agent, AgentNamed: o.Agent != "", Limits: cfg.Limits, Concurrency: cfg.Concurrency,
		Gates: cfg.Gates, Checks: cfg.Checks, PolicyModules: cfg.PolicyModules, Rego: cfg.Rego, PolicyData: cfg.PolicyData,
		Plugins: plugin.Used(cfg.Plugins, cfg.Gates, cfg.Checks, cfg.PolicyModules),
		Path:    e.Env.Get("PATH"), Shell: shell.Default(e.Env),
		Protect: cfg.Protect, Allow: cfg.Allow, Resources: cfg.Resources, OnBlockedItem: cfg.OnBlockedItem,
		Presets: cfg.Presets, PresetParams: o.Flags.Set, Guidance: cfg.Guidance, Unattended: cfg.Unattended, SkippedChecks: o.SkipChecks, Records: cfg.Records,
	}
	g.Keys = e.typedKeys(&g)
	return g, nil
}

// defaultIterations fits a plain goal under a cap that nothing raises. A
// worklist is not squeezed under it: preflight points to `goalhost run` instead.
func (o Order) defaultIterations(items int) int {
	if most := agent.MostIterations(o.Flags.Agent); most > 0 && items == 0 && !o.Driven {
		return min(most, baseIterations)
	}
	return baseIterations + iterationsPerItem*items
}

func (e *Engine) checkOrder(o Order) error {
	if len(o.SkipChecks) > 0 {
		if err := e.personOnly("--skip-check"); err != nil {
			return err
		}
	}
	if o.Agent != "" && !o.Driven && !slices.Contains(agent.Names(), o.Agent) {
		return fmt.Errorf("%q is not an agent; use one of %s", o.Agent, strings.Join(agent.Names(), ", "))
	}
	return e.checkStateOutside(e.Checkout.Root)
}

func checkObjective(objective string) error {
	switch {
	case strings.TrimSpace(objective) == "":
		return errors.New("the goal has no objective; say what is to be done, as in `goalhost arm \"Fix the build\"`")
	case len(objective) > MaxObjective:
		return fmt.Errorf("the objective is over the limit of %d bytes; put the details in a file, and name it", MaxObjective)
	case !utf8.ValidString(objective):
		return errors.New("the objective is not UTF-8, which agents cannot be sent; save it as UTF-8")
	}
	return nil
}

// Absolute resolves a path that the caller typed.
func (e *Engine) Absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.Dir, name)
}

// fromRoot rewrites paths and patterns typed in the caller's folder to start at the project's root.
func (e *Engine) fromRoot(patterns []string) []string {
	var rooted []string
	for _, pattern := range patterns {
		if rel, inside := checkout.Within(e.Checkout.Root, pattern); inside && filepath.IsAbs(pattern) {
			pattern = rel
		} else if dir := e.relativeDir(); dir != "" && pattern != "" && !filepath.IsAbs(pattern) {
			pattern = path.Join(dir, filepath.ToSlash(pattern))
		}
		rooted = append(rooted, pattern)
	}
	return rooted
}

// overlay lets the command line have the last word over an earlier contract.
func overlay(base, top config.Flags) config.Flags {
	if len(top.Verify) == 0 {
		top.Verify, top.VerifyDir, top.Gates = base.Verify, base.VerifyDir, base.Gates
	}
	base.Set = slices.DeleteFunc(base.Set, func(earlier string) bool {
		key, _, _ := strings.Cut(earlier, "=")
		return slices.ContainsFunc(top.Set, func(later string) bool { return strings.HasPrefix(later, key+"=") })
	})
	top.Presets, top.Set = slices.Concat(base.Presets, top.Presets), slices.Concat(base.Set, top.Set)
	top.Protect, top.Allow = slices.Concat(base.Protect, top.Protect), slices.Concat(base.Allow, top.Allow)
	top.Judge, top.Unattended = top.Judge || base.Judge, top.Unattended || base.Unattended
	top.Limits = base.Limits.With(top.Limits)
	top.Resources, top.OnBlockedItem = base.Resources, cmp.Or(top.OnBlockedItem, base.OnBlockedItem)
	return top
}

// items returns the worklist: the one ordered, else the one carried over, else the config's.
func (e *Engine) items(ctx context.Context, o Order, cfg config.Config, carried []goal.Item) ([]goal.Item, error) {
	source, opts := o.Worklist, worklist.Options{Root: e.Checkout.Root, Dir: e.Dir, Sources: cfg.WorklistSources}
	if source == "" {
		if o.From != "" || cfg.Worklist == "" {
			return carried, nil
		}
		source, opts.Dir = cfg.Worklist, e.Checkout.Root
	}
	if source == worklist.Auto || source == worklist.Earlier {
		opts.Worktrees = e.Checkout.Worktrees()
		var err error
		if opts.Earlier, err = e.earlierItems(); err != nil {
			return nil, err
		}
	}
	return worklist.Read(ctx, source, opts)
}

// earlierItems returns what the project's earlier goals left undone, and no later one did or is doing.
func (e *Engine) earlierItems() ([]goal.Item, error) {
	recent, err := e.recent()
	var items []goal.Item
	met := map[string]bool{}
	for _, l := range recent {
		for _, item := range l.Goal.Items {
			work := item.Title + "\x00" + item.Verify
			if !met[work] && item.Status != goal.ItemPassed && l.Goal.State != goal.Draft && !l.Goal.State.Running() {
				items = append(items, goal.Item{
					ID: item.ID, Title: item.Title, Verify: item.Verify, Cwd: item.Cwd, Paths: item.Paths,
					Source: cmp.Or(item.Source, "goal "+l.ID), Status: goal.ItemOpen,
				})
			}
			met[work] = met[work] || l.Goal.State != goal.Draft
		}
	}
	return items, err
}
