// Package policies holds the built-in stop policy, which is written in Rego.
// It comes in three parts, so that a stop compiles only those that it needs.
package policies

import _ "embed"

// Wait defines data.builtin.wait, which is asked before the gates run.
//
//go:embed builtin/wait.rego
var Wait string

// Decision defines data.builtin.decision, which is asked after them.
//
//go:embed builtin/decision.rego
var Decision string

// Explanation builds on Decision. It defines data.builtin.explanation, the
// words for a decision that ends the goal or parks an item.
//
//go:embed builtin/explanation.rego
var Explanation string

// InputSchema is the JSON Schema of a policy's `input`.
//
//go:embed input.schema.json
var InputSchema string
