package clients

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// skillLine is in the body of the skill, and not in its description.
const skillLine = "Do not start the work before it is armed"

func TestClaudePluginBesideSettingsCountsEachStopOnce(t *testing.T) {
	w := newWorld(t, claude)
	plugin := w.path("~/my plugin")
	w.goalhost("install", "--agent", "claude", "--plugin-dir", plugin)
	w.wantText("the validator's output", w.run(w.program(), "plugin", "validate", plugin).stdout, "Validation passed", "goalhost:goalhost")
	w.run(w.program(), "plugin", "marketplace", "add", plugin)
	w.run(w.program(), "plugin", "install", "goalhost@goalhost")

	// The plugin alone is enough, so arming registers nothing.
	w.goalhost("arm", "Make the first", "--verify", "test -f first")
	if strings.Contains(w.read(claudeSettings), "hook stop") {
		t.Fatalf("arming registered the hooks again:\n%s", w.read(claudeSettings))
	}
	w.model.Script(scripted.Say("Done."), scripted.Run("touch first"), scripted.Say("Done."))
	w.prompt("Go")
	w.wantGoal("met", 2)

	w.goalhost("install", "--agent", "claude")
	w.model.Script(scripted.Say("Done."), scripted.Say("Done."), scripted.Run("touch second"), scripted.Say("Done."))
	w.prompt(`/goalhost:goalhost "Make the second" --verify "test -f second"`)
	w.wantGoal("met", 3)
	w.wantText("the objective", w.status("objective").Str, "Make the second")
}

func TestCopilotRunningClaudesHooksTooCountsEachStopOnce(t *testing.T) {
	w := newWorld(t, copilot)
	w.goalhost("install", "--agent", "claude", "--scope", "project")
	w.goalhost("install", "--agent", "copilot")
	w.goalhost("arm", "Make it", "--agent", "copilot", "--max-iterations", "9", "--verify", "test -f made")
	w.model.Script(scripted.Say("Done."), scripted.Say("Done."), scripted.Run("touch made"), scripted.Say("Done."))

	w.prompt("Go")

	w.wantGoal("met", 3)
}

func TestGeminiDoesNotLoopWhenTheBinaryIsGone(t *testing.T) {
	w := newWorld(t, gemini)
	w.goalhost("install", "--agent", "gemini")
	const file = "~/.gemini/settings.json"
	command := gjson.Get(w.read(file), "hooks.AfterAgent.0.hooks.0.command").Str
	w.set(file, "hooks.AfterAgent.0.hooks.0.command", quote("/gone"+command))

	w.prompt("Hello")

	if n := len(w.model.Requests()); n != 1 {
		t.Errorf("the model was called %d times", n)
	}
}

func TestCodexTrustIsReadAsCodexStoresIt(t *testing.T) {
	w := newWorld(t, codex)
	w.wantText("install's output", w.goalhost("install", "--agent", "codex").stdout, "does not trust")

	w.trustCodexHooks()

	if again := w.goalhost("install", "--agent", "codex").stdout; again != "Codex: already installed\n" {
		t.Errorf("once trusted, install says:\n%s", again)
	}
}

func TestSkillArmsWithThePersonsExactWords(t *testing.T) {
	const words = "finish \"it\" $(touch oops) `x`\nand 完成 it's all"
	forEachClient(t, func(t *testing.T, w *world) {
		w.install()
		command := "/goalhost "
		if w.client.name == "codex" {
			command = "$goalhost "
		}
		w.model.Script(scripted.Run(`goalhost arm --from-prompt --unattended --max-iterations 9 --verify "test -f made"`), scripted.Run("touch made"))

		out := w.prompt(command + words)

		// Copilot expands a skill only in its interface.
		if w.client.name != "copilot" && (!w.model.Heard(skillLine) || !w.model.Heard(w.Binary+".")) {
			t.Errorf("the model was not given the skill:\n%s", out)
		}
		if w.client.name == "codex" {
			// From inside its sandbox an agent can only leave a draft.
			w.model.Script(scripted.Say("Done."))
			w.prompt(command + "start")
		}
		w.wantGoal("met", 1)
		if got := w.status("objective").Str; got != words {
			t.Errorf("the objective is %q", got)
		}
	})
}

func TestCodexReadOnlySandboxIsSeenFromInside(t *testing.T) {
	w := newWorld(t, codex)
	w.client.permissions = []string{"-s", "read-only"}
	w.model.Script(scripted.Run("goalhost preflight"))

	w.prompt("Can you run a goal?")

	w.wantText("preflight's output", w.model.Requests()[1].Text(), "--sandbox workspace-write")
}
