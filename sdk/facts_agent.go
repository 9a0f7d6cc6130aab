package sdk

// AgentFacts is the agent's effective settings, in the same terms for every
// agent. A Source is the file or variable that decided, or "" for the agent's
// default. A Fix is the next step in that agent's terms, as a lower-case clause.
type AgentFacts struct {
	// Name is "claude", "codex", "cursor", "gemini" or "copilot".
	Name string `json:"name"`
	// Title is the agent's name in a sentence, such as "Claude Code".
	Title string `json:"title,omitempty"`

	// Registered says that the agent loads a stop hook of goalhost's whose program is there.
	Registered bool `json:"registered"`
	// Registrations are goalhost's stop hooks in the files that the agent loads, working or not.
	Registrations []Registration `json:"registrations,omitempty"`
	// HooksDisabledBy names the setting and the file that switch hooks off, if one does.
	HooksDisabledBy  string `json:"hooks_disabled_by,omitempty"`
	HooksDisabledFix string `json:"hooks_disabled_fix,omitempty"`
	// DroppedFiles are settings files that the agent ignores whole.
	DroppedFiles []DroppedFile `json:"dropped_files,omitempty"`
	// Untrusted lists what the person has yet to trust before goalhost's hooks run.
	Untrusted []Untrusted `json:"untrusted,omitempty"`

	Permissions Permissions `json:"permissions,omitzero"`
	// BlockCap is nil when the agent can be held any number of times.
	BlockCap *BlockCap `json:"block_cap,omitempty"`
	// Cutoffs are the agent's other ways to end a held turn without calling the hook.
	Cutoffs []Cutoff `json:"cutoffs,omitempty"`

	// Skills are the skills and slash commands that the agent offers here.
	Skills []Skill `json:"skills,omitempty"`
	// SkillPrefix is what a person types before a skill's name: "/" or "$".
	SkillPrefix string `json:"skill_prefix,omitempty"`
}

// Registration is one stop hook of goalhost's.
type Registration struct {
	Source  string `json:"source"`
	Command string `json:"command"`
	// TimeoutSeconds is how long the agent waits for it, whatever unit its file uses.
	TimeoutSeconds int `json:"timeout_seconds"`
	// Problem says why the command does not start; it is "" when it does.
	Problem string `json:"problem,omitempty"`
}

// DroppedFile is a settings file that the agent cannot use.
type DroppedFile struct {
	Source  string `json:"source"`
	Line    int    `json:"line,omitempty"`
	Problem string `json:"problem"`
}

// Untrusted is a trust that only the person can grant.
type Untrusted struct {
	// What is a noun phrase, such as "the folder /home/dev/project".
	What   string `json:"what"`
	Source string `json:"source,omitempty"`
	// Silent says that the agent can run without goalhost's hooks and say
	// nothing. Otherwise it asks when it starts, and waits for the answer.
	Silent bool `json:"silent"`
	// Certain says that the agent is set up here, and skips the stop hook however it is usually started.
	Certain bool   `json:"certain,omitempty"`
	Fix     string `json:"fix"`
}

// Permissions is how the agent treats a tool call that needs approval.
type Permissions struct {
	// Mode is the agent's own word, and Effect is what it means for a run.
	Mode   string           `json:"mode,omitempty"`
	Effect PermissionEffect `json:"effect,omitempty"`
	Source string           `json:"source,omitempty"`
	Fix    string           `json:"fix,omitempty"`
	// Reporting is the effect on goalhost's reporting commands, such as `goalhost note`.
	Reporting       PermissionEffect `json:"reporting,omitempty"`
	ReportingSource string           `json:"reporting_source,omitempty"`
	ReportingFix    string           `json:"reporting_fix,omitempty"`
}

// PermissionEffect is what happens to a tool call.
type PermissionEffect string

// The effects. An empty one is unknown.
const (
	// PermissionRuns runs the call with nobody asked.
	PermissionRuns PermissionEffect = "runs"
	// PermissionAsks waits for a person.
	PermissionAsks PermissionEffect = "asks"
	// PermissionDenies refuses whatever no rule allows, and goes on.
	PermissionDenies PermissionEffect = "denies"
	// PermissionReadOnly changes no file, as in plan mode.
	PermissionReadOnly PermissionEffect = "read-only"
)

// BlockCap is how many stops in a row a hook may hold. The agent ignores the
// next hold and says nothing, so a goal of N iterations needs N-1.
type BlockCap struct {
	Blocks int `json:"blocks"`
	// ResetByTools says that any tool call starts the count again.
	ResetByTools bool `json:"reset_by_tools,omitempty"`
	// Setting names what changes the cap; it is "" when nothing does.
	Setting string `json:"setting,omitempty"`
	Source  string `json:"source,omitempty"`
	Fix     string `json:"fix"`
}

// Cutoff is a feature of the agent's that can end a run early.
type Cutoff struct {
	// What is a clause, such as "loop detection ends a turn that repeats a tool call".
	What   string `json:"what"`
	Source string `json:"source,omitempty"`
	Fix    string `json:"fix"`
}

// Skill is a skill or a slash command.
type Skill struct {
	// Name has no prefix. A plugin's skill is listed as both PLUGIN:NAME and NAME.
	Name string `json:"name"`
	// Source is "" for one that is built in.
	Source string `json:"source,omitempty"`
	// ModelInvocable is false when only a person can type it; Why then gives the cause.
	ModelInvocable bool   `json:"model_invocable"`
	Why            string `json:"why,omitempty"`
}
