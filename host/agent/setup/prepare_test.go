package setup

import (
	"os"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/agent"
)

func TestPrepareIsEnoughAndRestoreUndoesIt(t *testing.T) {
	for _, name := range agent.Names() {
		m := newMachine(t, nil)
		edits, err := m.Prepare(name, 20, true)
		m.must(err)
		m.want(name, edits, "registered=true", "registrations.0.timeout_seconds=86400", "registrations.0.problem=")
		if m.HookFacts(name).Registered {
			t.Errorf("%s: planning registered the hooks", name)
		}

		m.apply(edits, nil)
		if again := m.apply(m.Prepare(name, 20, true)); len(again) > 0 || !m.HookFacts(name).Registered {
			t.Errorf("%s: a second goal needs %+v", name, again)
		}

		m.apply(m.Restore())
		if _, err := os.Stat(m.Env.Home()); err == nil {
			t.Errorf("%s: restoring left files in the home", name)
		}
	}
}

func TestCapIsRaisedOnlyWhereNeeded(t *testing.T) {
	const original = "{\n  \"env\": {}\n}\n"
	m := newMachine(t, map[string]string{userSettings: original})
	for _, step := range []struct {
		iterations int
		want       string
	}{{9, "8"}, {10, "10"}, {30, "30"}, {20, "30"}} {
		m.apply(m.Prepare(agent.Claude.Name, step.iterations, false))
		m.want(agent.Claude.Name, nil, "block_cap.blocks="+step.want)
	}
	if m.apply(m.Restore()); m.read(userSettings) != original {
		t.Errorf("restoring left %s", m.read(userSettings))
	}
}

func TestCommittedAndManagedFilesAreNeverChanged(t *testing.T) {
	const strict = `{"disableAllHooks": true, "env": {"` + agent.ClaudeCapVariable + `": "2"}}`
	m := newMachine(t, map[string]string{projectSettings: strict})
	m.apply(m.Prepare(agent.Claude.Name, 20, false))
	m.want(agent.Claude.Name, nil, "block_cap.blocks=20", "block_cap.source=settings.local.json", "hooks_disabled_by=disableAllHooks")
	m.apply(m.Prepare(agent.Claude.Name, 20, true))
	m.want(agent.Claude.Name, nil, "hooks_disabled_by=")

	m.write(managedSettings, strict)
	if edits := m.apply(m.Prepare(agent.Claude.Name, 40, true)); len(edits) > 0 || m.read(projectSettings) != strict {
		t.Errorf("got %+v", edits)
	}
	m.want(agent.Claude.Name, nil, "block_cap.fix=administrator", "hooks_disabled_fix=administrator")
}

func TestRestoreKeepsWhatThePersonChose(t *testing.T) {
	m := newMachine(t, map[string]string{userSettings: hooksOff})
	m.apply(m.Prepare(agent.Claude.Name, 20, true))
	m.apply(m.Install(agent.Claude.Name, UserScope))
	m.write(userSettings, strings.Replace(m.read(userSettings), `"20"`, `"50"`, 1))

	m.apply(m.Restore())

	m.want(agent.Claude.Name, nil, "registered=true", "block_cap.blocks=50", "hooks_disabled_by=disableAllHooks")
	if edits := m.apply(m.Restore()); len(edits) > 0 {
		t.Errorf("still owed: %+v", edits)
	}
}

func TestUninstallAlsoPutsTheCapBack(t *testing.T) {
	const original = `{"model": "opus"}`
	m := newMachine(t, map[string]string{userSettings: original})
	m.apply(m.Install(agent.Claude.Name, UserScope))
	m.apply(m.Prepare(agent.Claude.Name, 20, false))
	if m.apply(m.Uninstall(agent.Claude.Name, UserScope)); m.read(userSettings) != original {
		t.Errorf("uninstalling left %s", m.read(userSettings))
	}
}

func TestPrepareLeavesABrokenFileForPreflight(t *testing.T) {
	m := newMachine(t, map[string]string{userSettings: "{\n,}"})
	edits := m.apply(m.Prepare(agent.Claude.Name, 20, true))
	m.want(agent.Claude.Name, edits, "registered=false", "dropped_files.0.line=2")
}

func TestPrepareMendsEntriesThatWouldEndARun(t *testing.T) {
	m := newMachine(t, map[string]string{
		"home/.cursor/hooks.json":    `{"version": 1, "hooks": {"stop": [{"command": "goalhost hook stop", "timeout": 86400}]}}`,
		"home/.gemini/settings.json": `{"hooks": {"AfterAgent": [{"hooks": [{"command": "goalhost hook stop", "timeout": 900}]}]}}`,
	})
	m.want(agent.Cursor.Name, m.apply(m.Prepare(agent.Cursor.Name, 20, false)), "block_cap=", "registrations.#=1")
	m.want(agent.Gemini.Name, m.apply(m.Prepare(agent.Gemini.Name, 20, false)), "registrations.0.command=|| exit 1", "registrations.#=1")
}
