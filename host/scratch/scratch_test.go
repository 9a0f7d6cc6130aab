package scratch_test

import (
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/scratch"
)

func TestSpaceRunsGoalhostWithoutTheUsersEnvironment(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "the user's key")
	space, err := scratch.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if key := space.Env.Get("ANTHROPIC_API_KEY"); key != "" || space.Env.Home() != space.Home {
		t.Errorf("the environment is not scratch: %q", space.Env)
	}
	help, err := space.Run("goalhost", "--help")
	if err != nil || !strings.Contains(help, "Keep a coding agent working") {
		t.Errorf("goalhost --help gave %q, %v", help, err)
	}
}
