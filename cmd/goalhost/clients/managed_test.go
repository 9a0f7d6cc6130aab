package clients

import (
	"os"
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

const (
	claudeManaged = "claude-code/managed-settings.json"
	claudeDropIn  = "claude-code/managed-settings.d/10-team.json"
)

// administer writes a file of an administrator's. From then on each command has a
// mount namespace of its own, in which a scratch folder stands for /etc.
func (w *world) administer(name, content string) {
	w.t.Helper()
	users, err := os.ReadFile("/etc/passwd")
	w.must(err)
	w.write("~/etc/passwd", string(users))
	w.write("~/etc/"+name, content)
	w.wrapper = []string{"unshare", "--mount", "sh", "-c", `mount --bind "$0" /etc && exec "$@"`, w.path("~/etc")}
}

func TestPreflightForetellsManagedSettingsThatStopHooks(t *testing.T) {
	for _, c := range []struct {
		client                 client
		setting, file, content string
	}{
		{claude, "allowManagedHooksOnly", claudeManaged, `{"allowManagedHooksOnly": true}`},
		{claude, "disableAllHooks", claudeDropIn, `{"disableAllHooks": true}`},
		{claude, "strictPluginOnlyCustomization", claudeManaged, `{"strictPluginOnlyCustomization": ["hooks"]}`},
		{claude, "strictPluginOnlyCustomization", claudeManaged, `{"strictPluginOnlyCustomization": true}`},
		{codex, "allow_managed_hooks_only", "codex/requirements.toml", "allow_managed_hooks_only = true"},
		{codex, "features.hooks", "codex/requirements.toml", "features.hooks = false"},
		{codex, "features.hooks", "codex/managed_config.toml", "features.hooks = false"},
		{codex, "features.hooks", "codex/config.toml", "features.hooks = false"},
		{gemini, "hooksConfig.enabled", "gemini-cli/settings.json", `{"hooksConfig": {"enabled": false}}`},
	} {
		t.Run(c.client.name+"/"+c.setting, func(t *testing.T) {
			w := newWorld(t, c.client)
			w.install()
			w.administer(c.file, c.content)
			args := noteGoal("--agent", c.client.name)
			w.wantFinding(args, "hooks", "fail", c.setting, "/etc/"+c.file)
			w.armDespite("hooks", append(args, "--fix"))

			w.wantSilentEnd(1)
		})
	}
}

func TestManagedHookHoldsWhereNoOtherMay(t *testing.T) {
	w := newWorld(t, claude)
	hook := func(program string) string {
		return `{"allowManagedHooksOnly": true, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "` + program + ` hook stop", "timeout": 86400}]}]}}`
	}
	w.administer(claudeManaged, hook("goalhost"))
	w.armRedGoal()
	w.model.Script(claimDone, mendIt, claimDone)

	w.prompt("go")

	w.wantGoal("met", 2)
	w.administer(claudeManaged, hook("/gone/goalhost"))
	w.wantFinding(noteGoal(), "hooks", "fail", "/gone/goalhost")
}

func TestCodexRunsAManagedHookUnasked(t *testing.T) {
	w := newWorld(t, codex)
	w.administer("codex/requirements.toml", `allow_managed_hooks_only = true
hooks.Stop = [{hooks = [{type = "command", command = "goalhost hook stop", timeout = 86400}]}]
hooks.SessionStart = [{hooks = [{type = "command", command = "goalhost hook session-start", timeout = 60}]}]`)
	w.goalhost(append([]string{"arm"}, noteGoal("--agent", "codex")...)...)
	w.model.Script(claimDone, scripted.Run("echo hello > note.txt"))

	w.prompt("go")

	w.wantGoal("met", 2)
}

func TestPluginHoldsWhereOnlyPluginsMay(t *testing.T) {
	w := newWorld(t, claude)
	w.goalhost("install", "--agent", "claude", "--plugin-dir", w.path("~/plugin"))
	w.run(w.program(), "plugin", "marketplace", "add", w.path("~/plugin"))
	w.run(w.program(), "plugin", "install", "goalhost@goalhost")
	w.administer(claudeManaged, `{"strictPluginOnlyCustomization": ["hooks"]}`)
	w.goalhost(append([]string{"arm"}, noteGoal()...)...)
	w.model.Script(claimDone, scripted.Run("echo hello > note.txt"))

	w.prompt("go")

	w.wantGoal("met", 2)
}

func TestPreflightForetellsAManagedBlockCap(t *testing.T) {
	w := newWorld(t, claude)
	w.administer(claudeDropIn, `{"env": {"CLAUDE_CODE_STOP_HOOK_BLOCK_CAP": "1"}}`)
	w.wantFinding(noteGoal(), "block-cap", "fail", "hold 1 stop", "administrator")
	w.armDespite("block-cap", noteGoal())

	w.wantSilentEnd(2)
}

func TestPreflightForetellsThatOnlyManagedRulesAllow(t *testing.T) {
	w := newWorld(t, claude)
	w.administer(claudeManaged, `{"allowManagedPermissionRulesOnly": true}`)
	w.goalhost(append([]string{"arm"}, noteGoal()...)...)
	w.model.Script(scripted.Run("echo hello > note.txt"))

	w.prompt("go")

	w.wantGoal("stalled", 4)
	w.wantFinding(noteGoal("--unattended"), "permissions", "fail", "asks before it acts", "administrator")
}

func TestPreflightForetellsThatAutoModeIsOff(t *testing.T) {
	w := newWorld(t, claude)
	w.write(claudeSettings, "{}")
	w.administer(claudeManaged, `{"permissions": {"disableAutoMode": "disable"}}`)
	w.model.Script(scripted.Run("echo hello > note.txt"))

	w.launch("go").await("Do you want to proceed?")

	w.wantFinding(noteGoal("--unattended"), "permissions", "fail", "asks before it acts", "disableAutoMode")
}
