package config

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// Load merges the layers for the project at root, later winning: the defaults,
// the user's file, the config's presets, the project's file, its local file,
// GOALHOST_ variables, the flags' presets, and the flags.
// It only reads: no network, no process.
func Load(root string, environ env.Env, flags Flags) (Config, error) {
	sources, presets, err := readSources(root, environ, flags)
	if err != nil {
		return Config{}, err
	}
	if err := findClash(sources); err != nil {
		return Config{}, err
	}
	settings, tree, err := mergeSettings(sources)
	if err != nil {
		return Config{}, err
	}
	if _, err := json.Marshal(settings.Data); err != nil {
		return Config{}, fmt.Errorf("the [data] table cannot be given to a policy: %w; give a finite number", err)
	}
	c := fromSettings(settings)
	c.Presets = presets
	for _, s := range sources {
		c.Rego = append(c.Rego, s.rego...)
		if s.guidance != "" {
			c.Guidance = append(c.Guidance, s.guidance)
		}
	}
	if c.Plugins, err = mergePlugins(sources, environ.Home()); err != nil {
		return Config{}, err
	}
	judge, _ := tree.Get("judge").(strict.Table)
	if c.Gates, err = mergeGates(sources, flags, judge); err != nil {
		return Config{}, err
	}
	if c.Checks, err = mergeList(sources, "preflight", func(f layer.File) []layer.Gate { return f.Preflight }); err != nil {
		return Config{}, err
	}
	c.PolicyModules, err = mergeList(sources, "policies", func(f layer.File) []layer.Gate { return f.Policies })
	return c, err
}

// readSources returns the layers from the lowest up, and the names of the presets among them.
func readSources(root string, environ env.Env, flags Flags) ([]source, []string, error) {
	dirs, err := environ.Dirs()
	if err != nil {
		return nil, nil, err
	}
	builtIn, errBuiltIn := defaults()
	user, errUser := userSource(dirs)
	project, errProject := projectSource(root)
	local, errLocal := localSource(root)
	variables, errVariables := envSources(environ)
	typed, errTyped := flags.sources()
	if err := cmp.Or(errBuiltIn, errUser, errProject, errLocal, errVariables, errTyped); err != nil {
		return nil, nil, err
	}
	return withPresets(bundle.NewLibrary(root, dirs), []source{builtIn, user}, append([]source{project, local}, variables...), typed)
}

func collect(sources []source, key string, list func(layer.File) []layer.Gate) (*catalog, error) {
	c := &catalog{key: key}
	for _, s := range sources {
		if err := c.add(s, list(s.file)); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func mergeList(sources []source, key string, list func(layer.File) []layer.Gate) ([]goal.Gate, error) {
	c, err := collect(sources, key, list)
	if err != nil {
		return nil, err
	}
	return c.resolve((*entry).enabled)
}

func mergeGates(sources []source, flags Flags, judge strict.Table) ([]goal.Gate, error) {
	c, err := collect(sources, "gates", func(f layer.File) []layer.Gate { return f.Gates })
	if err != nil {
		return nil, err
	}
	standIns := len(flags.Verify)+len(flags.Gates) > 0
	keep := func(e *entry) bool { return e.enabled() && (!standIns || !e.projectsOwn) }
	if flags.Judge {
		if err := c.askJudge(keep); err != nil {
			return nil, err
		}
	}
	c.seatJudge(judge, flags.Agent)
	// The defaults' gate guards the others, so it is listed after them.
	c.entries = append(c.entries[1:], c.entries[0])
	return c.resolve(keep)
}

func fromSettings(f layer.File) Config {
	c := Config{
		Limits: goal.Limits{
			MaxIterations: int(f.Limits.MaxIterations), StallAfter: int(f.Limits.StallAfter),
			Deadline: goal.Duration(f.Limits.Deadline), Timeout: goal.Duration(f.Limits.Timeout),
		},
		Concurrency: int(f.Concurrency),
		PolicyData:  f.Data,
		Protect:     layer.Strings(f.Protect),
		Allow:       layer.Strings(f.Allow),
		Resources: sdk.Resources{
			Processes: f.Resources.Processes, Simulators: f.Resources.Simulators, MaxParallel: int(f.Resources.MaxParallel),
		},
		OnBlockedItem:   goal.BlockedPolicy(f.OnBlockedItem),
		Unattended:      f.Unattended,
		Records:         string(f.Records),
		Worklist:        f.Worklist,
		WorklistSources: layer.Strings(f.WorklistSources),
	}
	for _, port := range f.Resources.Ports {
		c.Resources.Ports = append(c.Resources.Ports, int(port))
	}
	return c
}
