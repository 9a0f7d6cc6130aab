// Package sdk is the contract between goalhost and its plugins: one JSON
// request in, one JSON response out. It imports only the standard library, so
// a plugin's source builds as a WASI module, as a go-plugin process, or into
// goalhost itself.
package sdk

import (
	"encoding/json"
	"io/fs"
	"time"
)

// Protocol is the version of the wire format.
const Protocol = 1

// Op is what the host asks of a plugin.
type Op string

// The operations of the protocol.
const (
	OpDescribe  Op = "describe"
	OpGate      Op = "gate"
	OpPreflight Op = "preflight"
	OpPolicy    Op = "policy"
)

// Request is one question to a plugin.
type Request struct {
	Protocol int `json:"protocol"`
	Op       Op  `json:"op"`
	// Name picks a handler. It may be empty where a module holds only one for Op.
	Name string `json:"name"`
	// Config is the `with` table.
	Config json.RawMessage `json:"config,omitempty"`
	Goal   Goal            `json:"goal"`
	Facts  Facts           `json:"facts"`
	// Cwd is the gate's folder: slash-separated, relative to Root, and empty for Root itself.
	Cwd string `json:"cwd,omitempty"`
	// Run is the outcome of the gate's or check's command, if it has one.
	Run *Run `json:"run,omitempty"`
	// State is what this gate last returned as [Result.State].
	State json.RawMessage `json:"state,omitempty"`
	// Accepted lists the [Finding] ids that a person has accepted for this gate.
	Accepted []string `json:"accepted,omitempty"`
	// Input is set for [OpPolicy].
	Input *PolicyInput `json:"input,omitempty"`
	// Root is where the plugin finds the project: "/project" under WASM.
	Root string `json:"root"`

	// Project is Root, read-only. The runtime sets it.
	Project fs.FS `json:"-"`
}

// Goal is what a plugin may know of the goal.
type Goal struct {
	ID        string `json:"id"`
	Objective string `json:"objective"`
	// Iteration is the turn being judged; 0 is the baseline at arming.
	Iteration int    `json:"iteration"`
	Limits    Limits `json:"limits"`
	// Gates holds the goal's gates, then those of its items.
	Gates      []GateSpec `json:"gates,omitempty"`
	Protect    []string   `json:"protect,omitempty"`
	Allow      []string   `json:"allow,omitempty"`
	Unattended bool       `json:"unattended,omitempty"`
}

// Limits bound a run.
type Limits struct {
	MaxIterations   int     `json:"max_iterations"`
	DeadlineSeconds float64 `json:"deadline_seconds"`
	StallAfter      int     `json:"stall_after"`
}

// GateSpec says what a gate runs.
type GateSpec struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Run  string `json:"run,omitempty"`
	// Cwd is slash-separated and relative to the project's root.
	Cwd            string  `json:"cwd,omitempty"`
	Required       bool    `json:"required"`
	TimeoutSeconds float64 `json:"timeout_seconds"`
	// Settings names the keys of its `with` table, whose values may be secret.
	Settings []string `json:"settings,omitempty"`
	// Item is set for the gate of a worklist item.
	Item   bool   `json:"item,omitempty"`
	Traits Traits `json:"traits,omitzero"`
}

// Run is the outcome of a command that ran to its end.
type Run struct {
	Command  string `json:"command"`
	Cwd      string `json:"cwd,omitempty"`
	ExitCode int    `json:"exit_code"`
	// Output is stdout and stderr together, as clean text with secrets masked.
	Output string `json:"output"`
	// Truncated says that part of the middle of Output is missing.
	Truncated  bool      `json:"truncated,omitempty"`
	StartedAt  time.Time `json:"started_at"`
	DurationMS int64     `json:"duration_ms"`
}
