package agent

import (
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// StopTimeout is how long every agent is told to wait for the stop hook, and
// for the prompt hook, which may run gates to arm a goal. It is the same for
// every goal, because Codex withdraws its trust from an entry that changes.
const StopTimeout = 24 * time.Hour

// Hook is an event that goalhost registers for, named as in `goalhost hook NAME`.
type Hook string

// The hooks.
const (
	Stop         Hook = "stop"
	SessionStart Hook = "session-start"
	Prompt       Hook = "prompt"
	SessionEnd   Hook = "session-end"
	StopFailure  Hook = "stop-failure"
	Notification Hook = "notification"
)

// PermissionPrompt is the Cause of a notification that the agent waits for a person's answer.
const PermissionPrompt = "permission_prompt"

// Session identifies a conversation. An empty ID matches nobody.
type Session struct {
	// Agent is "claude", "codex", "cursor", "gemini" or "copilot".
	Agent string
	ID    string
	// PID is the client's process, which outlives /clear; 0 when unknown.
	PID int
}

// Event is a hook's payload, in the same terms for every agent.
type Event struct {
	Hook Hook
	Session
	Cwd            string
	Transcript     string
	PermissionMode string

	// Cause is why a session started ("startup", "resume", "clear", "compact",
	// "fork", or Copilot's "new", which may follow a /clear) or ended ("clear", or
	// anything else), what failed, or the kind of notification.
	Cause string
	// Message is the agent's last reply, or the text of a failure or notification.
	Message string
	// Prompt is the text of a prompt, byte for byte.
	Prompt string
	// Automatic marks a prompt that no person typed.
	Automatic bool
	// Attended is true only when a person is known to have the agent's interface open.
	Attended bool
	// Scheduled lists the prompts that the session will send itself later.
	Scheduled  []string
	Background []sdk.BackgroundTask
	// Subagent marks a subagent's event; Aborted and Failed, a turn that did not run to its end.
	Subagent, Aborted, Failed bool
	// HidesEnding says that the stop of a turn that failed or was cut short looks like any other, and only the transcript tells.
	HidesEnding bool
	// Forgets says that the agent may have lost its context with no session start that could restore it.
	Forgets bool
	// SharedProcess says that other sessions, even of other projects, may live in the same process.
	SharedProcess bool
	// ContextWindow is the model's, in tokens; 0 when unknown.
	ContextWindow int
}

// Reply is goalhost's answer to a hook. The zero Reply decides nothing.
type Reply struct {
	// Instruction holds a stop: the agent goes on with this text.
	Instruction string
	// Message is shown to the person.
	Message string
	// Context reaches the model at a session start or with a prompt.
	Context string
	// Handled keeps a prompt from the model, because goalhost carried it out.
	Handled bool
}
