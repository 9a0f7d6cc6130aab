// Package goal is the domain: the contract frozen at arming, the events of
// the ledger, and the state that they add up to. It does no I/O.
package goal

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// Contract is what "done" means. It is frozen at arming, so that nothing the
// agent edits in the project changes it.
type Contract struct {
	ID        string `json:"id"`
	Objective string `json:"objective"`
	// Project is the root of the checkout in which the goal was armed.
	Project string `json:"project"`
	// Repo is the same for all worktrees of the project.
	Repo string `json:"repo"`
	// Agent is the agent that the goal was armed for; another may take it up.
	Agent string `json:"agent"`
	// AgentNamed says that the person chose Agent, so no other's session is the first to claim the goal.
	AgentNamed bool   `json:"agent_named,omitempty"`
	Limits     Limits `json:"limits"`
	// Concurrency is how many gates run at a time.
	Concurrency int               `json:"concurrency"`
	Gates       []Gate            `json:"gates"`
	Checks      []Gate            `json:"checks,omitempty"`
	Plugins     map[string]Plugin `json:"plugins,omitempty"`
	// Rego holds the user's policies by content; PolicyData is their `data`.
	Rego       []RegoFile     `json:"rego,omitempty"`
	PolicyData map[string]any `json:"policy_data,omitempty"`
	// PolicyModules are the policies that are plugins.
	PolicyModules []Gate `json:"policy_modules,omitempty"`
	// Path and Shell are those of the person who armed the goal.
	Path  string `json:"path"`
	Shell string `json:"shell"`

	Protect       []string      `json:"protect,omitempty"`
	Allow         []string      `json:"allow,omitempty"`
	Resources     sdk.Resources `json:"resources,omitzero"`
	OnBlockedItem BlockedPolicy `json:"on_blocked_item"`
	Presets       []string      `json:"presets,omitempty"`
	// PresetParams are the --set values, as KEY=VALUE, for the brief.
	PresetParams []string `json:"preset_params,omitempty"`
	// Guidance is the presets' advice, for the brief.
	Guidance      []string `json:"guidance,omitempty"`
	Unattended    bool     `json:"unattended,omitempty"`
	SkippedChecks []string `json:"skipped_checks,omitempty"`
	// Keys are the secrets that were typed into the goal, so that a process whose environment lacks them masks them too.
	Keys []string `json:"keys,omitempty"`
	// Records is the folder, relative to Project, that the user named for brief.md and ledger.md.
	Records string `json:"records,omitempty"`
}

// Limits bound a run.
type Limits struct {
	MaxIterations int `json:"max_iterations"`
	// Deadline is running time: pauses and endings do not count.
	Deadline Duration `json:"deadline"`
	// Timeout applies to each gate that sets none.
	Timeout    Duration `json:"timeout"`
	StallAfter int      `json:"stall_after"`
}

// With returns l with each limit that other sets in place of its own.
func (l Limits) With(other Limits) Limits {
	return Limits{
		MaxIterations: cmp.Or(other.MaxIterations, l.MaxIterations), Deadline: cmp.Or(other.Deadline, l.Deadline),
		Timeout: cmp.Or(other.Timeout, l.Timeout), StallAfter: cmp.Or(other.StallAfter, l.StallAfter),
	}
}

// Gate is one condition of a goal. A preflight check and a policy module have the same parts.
type Gate struct {
	Name string `json:"name"`
	// Type is a first-party type, PLUGIN, or PLUGIN/NAME.
	Type string          `json:"type"`
	Run  string          `json:"run,omitempty"`
	With json.RawMessage `json:"with,omitempty"`
	// Cwd is slash-separated and relative to the checkout's root.
	Cwd     string            `json:"cwd,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	Needs   []string          `json:"needs,omitempty"`
	Inputs  []string          `json:"inputs,omitempty"`
	Timeout Duration          `json:"timeout,omitempty"`
	// Optional gates are reported but do not decide.
	Optional bool `json:"optional,omitempty"`
	// MustStartRed refuses to arm if the gate already passes.
	MustStartRed bool `json:"must_start_red,omitempty"`
	// Traits are what the type said of itself at arming.
	Traits sdk.Traits `json:"traits,omitzero"`
	// Origin is the config layer that defined the gate.
	Origin string `json:"origin,omitempty"`
}

// DefaultGateType judges a command by its exit code.
const DefaultGateType = "exit"

// Runtime is how a plugin is run.
type Runtime string

// The runtimes of a user's plugin.
const (
	WASM    Runtime = "wasm"
	Process Runtime = "process"
)

// Plugin is a user's module.
type Plugin struct {
	Runtime Runtime `json:"runtime"`
	// Source is the file that was pinned; only Digest is used after arming.
	Source string `json:"source"`
	Digest string `json:"digest,omitempty"`
	// Env names the environment variables granted to it.
	Env []string `json:"env,omitempty"`
	// Trusted says that the user's own file or a consented bundle named it, so it needs no further consent.
	Trusted bool   `json:"trusted,omitempty"`
	Origin  string `json:"origin,omitempty"`
}

// RegoFile is a policy's source.
type RegoFile struct {
	// Name is the path shown in messages.
	Name   string `json:"name"`
	Source string `json:"source"`
}

// BlockedPolicy says what an item that cannot be finished does to the run.
type BlockedPolicy string

// The blocked-item policies.
const (
	ParkAndGoOn BlockedPolicy = "park"
	StopTheRun  BlockedPolicy = "stop"
)

// Duration is a time.Duration that is stored as text, such as "1h30m0s".
type Duration time.Duration

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}
