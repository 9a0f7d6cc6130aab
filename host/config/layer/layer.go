// Package layer declares the keys that one layer of config may hold, and the
// values that each takes. The JSON schema is made from these declarations.
package layer

import "errors"

// Format is the newest format of config.toml that this goalhost reads.
const Format = 1

// File is a config.toml.
type File struct {
	Format  Count          `toml:"format" doc:"The format of this file. Default 1."`
	Presets []string       `toml:"presets" doc:"Presets to use for every goal: built in, or installed with goalhost bundle install."`
	Set     map[string]any `toml:"set" doc:"The presets' parameters, as KEY or PRESET.KEY."`
	Shared
	Gates     []Gate `toml:"gates" doc:"The conditions of a goal."`
	Preflight []Gate `toml:"preflight" doc:"Checks that must pass before a goal is armed."`
	Policies  []Gate `toml:"policies" doc:"Stop policies that are plugins."`

	Plugins map[Name]Plugin `toml:"plugins" doc:"Plugins, by the name that a type refers to."`
	Records Folder          `toml:"records" doc:"A folder of the project in which to keep each goal's brief.md and ledger.md."`
	Notify  string          `toml:"notify" doc:"A command to run when a goal ends or needs a person. Only in the user's own file."`
	Judge   Judge           `toml:"judge" doc:"The model that judges. Only in the user's own file."`
}

// Shared holds the plain settings, which a bundle may set too.
type Shared struct {
	Limits          Limits         `toml:"limits" doc:"The bounds of a run."`
	Concurrency     Count          `toml:"concurrency" doc:"How many gates run at a time. Default 1."`
	Protect         []Glob         `toml:"protect" doc:"Paths that the agent must not change."`
	Allow           []Glob         `toml:"allow" doc:"Paths that the agent may change although integrity would object."`
	OnBlockedItem   BlockedPolicy  `toml:"on_blocked_item" doc:"Whether an item that cannot be finished is parked, or stops the run. Default park."`
	Unattended      bool           `toml:"unattended" doc:"Nobody will answer a permission prompt, so preflight fails on a mode that asks."`
	Worklist        string         `toml:"worklist" doc:"The default for --worklist: a file or folder, relative to the project's root, or auto."`
	WorklistSources []Glob         `toml:"worklist_sources" doc:"Where the worklist auto looks for open work."`
	Resources       Resources      `toml:"resources" doc:"What a goal needs to itself, for preflight and the brief."`
	Data            map[string]any `toml:"data" doc:"Settings that Rego policies read as data."`
}

// Limits is the [limits] table.
type Limits struct {
	MaxIterations Count    `toml:"max_iterations" doc:"The most stops that a goal may take. Default 20, plus 3 for each item."`
	Deadline      Duration `toml:"deadline" doc:"The most running time, not counting pauses. Default 8h."`
	Timeout       Duration `toml:"timeout" doc:"The time-out of each gate that sets none. Default 10m."`
	StallAfter    Count    `toml:"stall_after" doc:"How many stops without progress end a goal as stalled. Default 3."`
}

// Resources is the [resources] table.
type Resources struct {
	Ports       []Port   `toml:"ports" doc:"TCP ports that must be free."`
	Processes   []string `toml:"processes" doc:"Programs that must not be running."`
	Simulators  []string `toml:"simulators" doc:"Simulators that must not be in use."`
	MaxParallel Count    `toml:"max_parallel" doc:"How many items may be in progress at once."`
}

// Judge is the [judge] table.
type Judge struct {
	Provider string `toml:"provider" doc:"Who answers: an agent's CLI, or an OpenAI-compatible endpoint."`
	Model    string `toml:"model" doc:"The model's name."`
	Endpoint string `toml:"endpoint" doc:"The URL of an OpenAI-compatible endpoint."`
	KeyEnv   string `toml:"key_env" doc:"The environment variable that holds the endpoint's key."`
}

// Plugin is a [plugins.NAME] table.
type Plugin struct {
	WASM string     `toml:"wasm" doc:"The path of a WASI module."`
	Exec string     `toml:"exec" doc:"The path of a go-plugin binary."`
	Env  []Variable `toml:"env" doc:"The environment variables that the plugin may read."`
}

// Validate implements strict.Validator.
func (p Plugin) Validate() error {
	if (p.WASM == "") == (p.Exec == "") {
		return errors.New("a plugin is one file; give either `wasm` or `exec`")
	}
	return nil
}
