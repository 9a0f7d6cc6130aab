package sdk

import (
	"encoding/json"
	"fmt"
)

// Status is a plugin's answer to a gate or a check.
type Status string

// Only StatusPass satisfies a required gate.
const (
	StatusPass Status = "pass"
	StatusFail Status = "fail"
	StatusWarn Status = "warn"
	// StatusBlocked says that only a person can settle the matter.
	StatusBlocked Status = "blocked"
)

// Response is the wire form of every answer; the request's Op decides which part counts.
type Response struct {
	Result
	Verdict
	// Handlers answers [OpDescribe].
	Handlers []Description `json:"handlers,omitempty"`
	// Error says that the plugin could not answer. It is never a pass or a fail.
	Error string `json:"error,omitempty"`
}

// Result answers a gate or a check.
type Result struct {
	Status  Status `json:"status,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Detail holds the lines that matter. The agent sees it as quoted output.
	Detail string `json:"detail,omitempty"`
	// Measure is how much is left; lower is better.
	Measure *float64 `json:"measure,omitempty"`
	// Fix is the next step.
	Fix string `json:"fix,omitempty"`
	// State comes back in the gate's next request. Leave it out to keep the last one.
	State json.RawMessage `json:"state,omitempty"`
	// Findings are the objections that a person may waive with `goalhost accept`.
	Findings []Finding `json:"findings,omitempty"`
	// Notes are shown to the person when the goal is met.
	Notes []string `json:"notes,omitempty"`
}

// Finding is one objection. Its ID should change when the thing objected to does.
type Finding struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Pass returns a passing result with a formatted summary.
func Pass(format string, args ...any) Result { return result(StatusPass, format, args...) }

// Fail returns a failing result with a formatted summary.
func Fail(format string, args ...any) Result { return result(StatusFail, format, args...) }

// Warn returns a warning with a formatted summary.
func Warn(format string, args ...any) Result { return result(StatusWarn, format, args...) }

// Blocked returns a result that asks for a person, with a formatted summary.
func Blocked(format string, args ...any) Result { return result(StatusBlocked, format, args...) }

func result(status Status, format string, args ...any) Result {
	return Result{Status: status, Summary: fmt.Sprintf(format, args...)}
}

// WithDetail returns r with its Detail set.
func (r Result) WithDetail(detail string) Result { r.Detail = detail; return r }

// WithFix returns r with its Fix set.
func (r Result) WithFix(fix string) Result { r.Fix = fix; return r }

// WithMeasure returns r with its Measure set.
func (r Result) WithMeasure(left float64) Result { r.Measure = &left; return r }

// Verdict answers [OpPolicy], with the same sets that a Rego policy adds to.
type Verdict struct {
	KeepGoing []string `json:"keep_going,omitempty"`
	Warn      []string `json:"warn,omitempty"`
	End       []Ending `json:"end,omitempty"`
}

// Ending asks to end the goal as "blocked", "stalled" or "exhausted".
type Ending struct {
	State  string `json:"state"`
	Reason string `json:"reason"`
}

// Description says what one handler of a module is.
type Description struct {
	Name    string `json:"name"`
	Op      Op     `json:"op"`
	Summary string `json:"summary,omitempty"`
	Traits  Traits `json:"traits,omitzero"`
}

// Traits tell the host how to treat a gate type without knowing it by name.
type Traits struct {
	// NeedsRun refuses a gate of this type that has no command.
	NeedsRun bool `json:"needs_run,omitempty"`
	// Final gates run only once all other gates and items pass.
	Final bool `json:"final,omitempty"`
	// Guard gates can stop a goal from being met, but prove nothing alone.
	Guard bool `json:"guard,omitempty"`
	// Judged gates give an opinion, not proof.
	Judged bool `json:"judged,omitempty"`
	// Contents asks for the text of changed files in [Facts.Changes].
	Contents bool `json:"contents,omitempty"`
	// Essential marks a built-in check that --skip-check cannot waive.
	Essential bool `json:"essential,omitempty"`
}
