package headless

import "github.com/goalhost/goalhost/host/agent"

// dialect is how one agent is run headless.
type dialect struct {
	// subcommand comes before the user's arguments and flags after them, where they end any open list.
	subcommand, flags []string
	// resume comes before the id of a conversation to continue.
	resume string
	// last ends the command line.
	last []string
	// reserved flags would take the prompt, the output or the conversation out of goalhost's hands.
	reserved []string
	example  string
	read     lineReader
}

func dialectOf(name string) dialect {
	switch name {
	case agent.Codex.Name:
		// Resuming does not inherit the sandbox, so the user's flags come before `resume` each time.
		return dialect{
			subcommand: []string{"exec"}, flags: []string{"--json"}, resume: "resume", last: []string{"-"},
			reserved: []string{"--json"}, example: "--sandbox workspace-write", read: readCodexLine,
		}
	case agent.Cursor.Name:
		return dialect{
			flags: []string{"--print", "--output-format", "stream-json"}, resume: "--resume",
			reserved: []string{"--output-format", "--resume", "--continue"}, example: "--force", read: readCursorLine,
		}
	case agent.Gemini.Name:
		return dialect{
			flags: []string{"--output-format", "stream-json"}, resume: "--resume",
			reserved: []string{"--output-format", "-o", "--resume", "-r", "--session-id", "--prompt", "-p", "--prompt-interactive", "-i"},
			example:  "--approval-mode auto_edit", read: readGeminiLine,
		}
	case agent.Copilot.Name:
		return dialect{
			flags: []string{"--output-format", "json"}, resume: "--session-id",
			reserved: []string{"--output-format", "--resume", "--continue", "--session-id", "--prompt", "-p", "--interactive", "-i"},
			example:  "--allow-tool write", read: readCopilotLine,
		}
	}
	return dialect{
		flags: []string{"--print", "--output-format", "stream-json", "--verbose"}, resume: "--resume",
		// In a worktree of its own, Claude would work where the gates do not look.
		reserved: []string{"--output-format", "--input-format", "--resume", "-r", "--continue", "-c", "--session-id", "--worktree", "-w"},
		example:  "--permission-mode acceptEdits", read: readClaudeLine,
	}
}
