package sdk

// PolicyInput is `input` in a Rego policy, and [Request.Input] for a policy module.
// Its lists are never null.
type PolicyInput struct {
	Goal  PolicyGoal   `json:"goal"`
	Event PolicyEvent  `json:"event"`
	Gates []PolicyGate `json:"gates"`
	Items []PolicyItem `json:"items"`
	// Changes lists the paths changed since arming.
	Changes []string `json:"changes"`
	// ChangedLines counts the lines added and removed since arming.
	ChangedLines int `json:"changed_lines"`
	// Content identifies the files' content in all worktrees, less what the gates wrote.
	Content string `json:"content"`
	// History holds the latest stops since the goal was armed or resumed, oldest first.
	History []PastStop `json:"history"`
	// Now is RFC 3339, in the machine's time zone.
	Now string `json:"now"`
}

// PolicyGoal is the goal at this stop.
type PolicyGoal struct {
	Objective string `json:"objective"`
	// Iteration counts this stop too.
	Iteration int    `json:"iteration"`
	Limits    Limits `json:"limits"`
	// SecondsLeft is the time to the deadline; not positive once it has passed.
	SecondsLeft float64 `json:"seconds_left"`
	// OnBlockedItem is "park" or "stop".
	OnBlockedItem string `json:"on_blocked_item"`
	// Accepted is what a person has waived. A blocked ending with such a reason no longer counts.
	Accepted []string `json:"accepted"`
}

// PolicyEvent is the stop, as the agent reported it.
type PolicyEvent struct {
	Agent           string           `json:"agent"`
	LastMessage     string           `json:"last_message"`
	BackgroundTasks []BackgroundTask `json:"background_tasks"`
	Usage           *Usage           `json:"usage,omitempty"`
}

// BackgroundTask is work that the agent left running.
type BackgroundTask struct {
	// Type is "subagent" or "shell".
	Type        string `json:"type"`
	Status      string `json:"status"`
	Description string `json:"description"`
}

// PolicyGate is a gate's result.
type PolicyGate struct {
	Name string `json:"name"`
	// Status is a plugin's [Status], or "timeout", "error" or "skipped".
	Status   string   `json:"status"`
	Summary  string   `json:"summary"`
	Measure  *float64 `json:"measure,omitempty"`
	Required bool     `json:"required"`
	// Fresh says that the gate ran in this evaluation.
	Fresh bool `json:"fresh"`
	// Signature identifies a failure with its timings and temporary paths left out.
	Signature string `json:"signature"`
}

// PolicyItem is a worklist item.
type PolicyItem struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Status is "open", "in_progress", "passed" or "parked".
	Status string `json:"status"`
	// Gated says that the item has a command that may run.
	Gated bool `json:"gated"`
	// Fresh says that the item was settled in this evaluation.
	Fresh bool `json:"fresh"`
	// Blocker is why the item is parked, or how it last failed.
	Blocker string `json:"blocker"`
}

// PastStop is what later stops remember of an earlier one.
type PastStop struct {
	Iteration int    `json:"iteration"`
	Content   string `json:"content"`
	// Gates also holds the gate of the item in hand, under the name "item ID".
	Gates []PolicyGate `json:"gates"`
	// Item is the id of the item in hand, if there was one.
	Item        string `json:"item"`
	ItemsPassed int    `json:"items_passed"`
}
