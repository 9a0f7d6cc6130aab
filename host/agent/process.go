package agent

import (
	"os"
	"strings"
)

// process returns the agent's process, looking through the shell that ran the
// hook's command. It is 0 for any other parent, whose exit would not mean that the agent had left.
func (c *Client) process() int {
	pid := os.Getppid()
	name, parent := describeProcess(pid)
	if strings.HasSuffix(name, "sh") {
		pid = parent
		name, _ = describeProcess(pid)
	}
	// Gemini and Copilot run on Node, which may name its process after its main thread.
	if strings.HasPrefix(name, c.Program) || strings.HasPrefix(name, "node") || name == "MainThread" {
		return pid
	}
	return 0
}
