package scratch

import (
	"context"
	"encoding/json"
	"os/exec"
	"strings"
)

// Hook prepares `goalhost hook NAME`, as Claude Code would call it for a session in the project.
func (s *Space) Hook(ctx context.Context, name, session string) *exec.Cmd {
	payload, _ := json.Marshal(map[string]string{"session_id": session, "cwd": s.Project, "source": "compact", "prompt": "go on"}) // Strings always encode.
	cmd := s.Command(ctx, "goalhost", "hook", name)
	cmd.Stdin = strings.NewReader(string(payload))
	return cmd
}
