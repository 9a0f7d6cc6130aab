package sdk

// Facts is what the host has gathered, so that a plugin needs no access of its own.
// It never holds a key or a token.
type Facts struct {
	Platform Platform    `json:"platform"`
	Git      *Git        `json:"git,omitempty"`
	Agent    *AgentFacts `json:"agent,omitempty"`
	Session  *Session    `json:"session,omitempty"`
	// Resources are the ones that the goal declares.
	Resources Resources `json:"resources,omitzero"`
	// Changes lists the files that differ from the checkout at arming.
	Changes []Change `json:"changes,omitempty"`
	// Machine is gathered for preflight only.
	Machine *Machine `json:"machine,omitempty"`
}

// Platform names the host's system as Go does.
type Platform struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
}

// Session is the agent's conversation.
type Session struct {
	ID string `json:"id"`
	// Hooked says that the request comes by one of goalhost's hooks, which therefore run.
	Hooked         bool   `json:"hooked,omitempty"`
	PermissionMode string `json:"permission_mode,omitempty"`
	LastMessage    string `json:"last_message,omitempty"`
	Usage          *Usage `json:"usage,omitempty"`
}

// Usage counts tokens, where the agent exposes them.
type Usage struct {
	// ContextTokens of ContextWindow are in use; the window is 0 when unknown.
	ContextTokens int `json:"context_tokens"`
	ContextWindow int `json:"context_window"`
	// InputTokens and OutputTokens add up the model calls made for the goal.
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Resources are what a goal needs to itself.
type Resources struct {
	Ports      []int    `json:"ports,omitempty"`
	Processes  []string `json:"processes,omitempty"`
	Simulators []string `json:"simulators,omitempty"`
	// MaxParallel is how many items may be in progress at once.
	MaxParallel int `json:"max_parallel,omitempty"`
}
