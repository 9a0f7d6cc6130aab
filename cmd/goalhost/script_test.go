package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"goalhost": main})
}

// scriptCommands are the words that scripts may use beside testscript's own.
// Each test file adds those that it defines.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){}

// TestScript runs every testdata/script/*.txtar in a scratch HOME. A script's
// project is the folder $WORK/project, where it starts.
func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup:               setUpScript,
	})
}

func setUpScript(e *testscript.Env) error {
	repo, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		return err
	}
	home := filepath.Join(e.WorkDir, "home")
	e.Cd = filepath.Join(e.WorkDir, "project")
	for name, value := range map[string]string{
		"HOME": home, "REPO": repo, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com",
		"GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		e.Setenv(name, value)
	}
	for _, dir := range []string{home, e.Cd} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return nil
}
