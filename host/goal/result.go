package goal

import (
	"encoding/json"

	"github.com/goalhost/goalhost/sdk"
)

// Status is how a gate or a check came out: a plugin's answer, or the lack of one.
type Status string

// The statuses of a gate.
const (
	Pass    = Status(sdk.StatusPass)
	Fail    = Status(sdk.StatusFail)
	Warn    = Status(sdk.StatusWarn)
	Blocked = Status(sdk.StatusBlocked)

	TimedOut Status = "timeout"
	// CouldNotRun covers a missing program and a plugin that gave no answer.
	CouldNotRun Status = "error"
	// Skipped gates wait for another that did not pass.
	Skipped Status = "skipped"
)

// Result is one gate's or check's outcome. Its texts are clean and hold no secret.
type Result struct {
	Name    string   `json:"name"`
	Status  Status   `json:"status"`
	Summary string   `json:"summary,omitempty"`
	Detail  string   `json:"detail,omitempty"`
	Fix     string   `json:"fix,omitempty"`
	Measure *float64 `json:"measure,omitempty"`
	// Signature identifies a failure with its timings and temporary paths left out.
	Signature string          `json:"signature,omitempty"`
	Findings  []sdk.Finding   `json:"findings,omitempty"`
	Notes     []string        `json:"notes,omitempty"`
	State     json.RawMessage `json:"state,omitempty"`
	// Log is the path of the command's output.
	Log        string `json:"log,omitempty"`
	DurationMS int64  `json:"duration_ms"`
	// Inputs identifies the content of the gate's `inputs` when it ran.
	Inputs string `json:"inputs,omitempty"`
	// Remembered results come from an earlier stop, and are never proof.
	Remembered bool `json:"remembered,omitempty"`
}

// Names returns the name of each result.
func Names(results []Result) []string {
	names := make([]string, len(results))
	for i, r := range results {
		names[i] = r.Name
	}
	return names
}
