package sdk

// AgentFacts is the agent's effective settings.
type AgentFacts struct {
	// Name is "claude", "codex", "cursor", "gemini" or "copilot".
	Name string `json:"name"`
	// Registered says that the agent will call goalhost's stop hook.
	Registered bool `json:"registered"`
	// HooksDisabledBy names the setting and the file that switch hooks off, if one does.
	HooksDisabledBy string `json:"hooks_disabled_by,omitempty"`
}
