// Package config merges goalhost's settings from their layers, and refuses what is misspelt or unbounded.
package config

import (
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// Config is the merged and checked result of all layers.
type Config struct {
	// Limits has MaxIterations 0 where no layer set it, since the default depends on the worklist.
	Limits      goal.Limits `json:"limits,omitzero"`
	Concurrency int         `json:"concurrency,omitzero"`
	// Gates are in an order in which each comes after those that it needs.
	Gates         []goal.Gate `json:"gates,omitzero"`
	Checks        []goal.Gate `json:"preflight,omitzero"`
	PolicyModules []goal.Gate `json:"policies,omitzero"`
	// Plugins have an absolute Source and no Digest yet.
	Plugins    map[string]goal.Plugin `json:"plugins,omitzero"`
	Rego       []goal.RegoFile        `json:"rego,omitzero"`
	PolicyData map[string]any         `json:"data,omitzero"`

	Protect       []string           `json:"protect,omitzero"`
	Allow         []string           `json:"allow,omitzero"`
	Resources     sdk.Resources      `json:"resources,omitzero"`
	OnBlockedItem goal.BlockedPolicy `json:"on_blocked_item,omitzero"`
	Presets       []string           `json:"presets,omitzero"`
	Guidance      []string           `json:"guidance,omitzero"`
	Unattended    bool               `json:"unattended,omitzero"`
	Records       string             `json:"records,omitzero"`
	// Worklist is the default for --worklist, relative to the project's root;
	// WorklistSources are the globs that `auto` searches.
	Worklist        string   `json:"worklist,omitzero"`
	WorklistSources []string `json:"worklist_sources,omitzero"`
}

// Flags is the last layer: what was typed on the command line. Zero values set nothing.
type Flags struct {
	// Verify commands run in VerifyDir, which is slash-separated and relative to the project's root.
	Verify    []string
	VerifyDir string
	// Gates come from a contract given to --from, and stand in for the project's as Verify does.
	Gates   []goal.Gate
	Presets []string
	// Set holds the presets' parameters as KEY=VALUE.
	Set   []string
	Judge bool
	// Agent is the goal's, which also judges unless the user's file names a judge.
	Agent         string
	Protect       []string
	Allow         []string
	Limits        goal.Limits
	Resources     sdk.Resources
	OnBlockedItem goal.BlockedPolicy
	Unattended    bool
}
