package clients

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// Each test here has preflight foretell how a run will end or stall, arms in spite of it, and sees it happen.

// noteGoal returns the arguments of a goal that is met by writing a note.
func noteGoal(more ...string) []string {
	return append([]string{"Write the note", "--verify", "grep -qs hello note.txt"}, more...)
}

// wantFinding runs preflight, and checks one check's status and words.
func (w *world) wantFinding(args []string, check, status string, words ...string) {
	w.t.Helper()
	o := w.try("goalhost", append([]string{"preflight", "--json"}, args...)...)
	found := gjson.Get(o.stdout, `checks.#(name=="`+check+`")`)
	if found.Get("status").Str != status || status == "fail" && o.code != 1 || found.Get("fix").Str == "" {
		w.t.Fatalf("want %s to %s, with a fix; preflight exited with %d:\n%s", check, status, o.code, o)
	}
	w.wantText("the finding", found.Raw, words...)
}

// armDespite checks that arm refuses a goal, and then waives the check.
func (w *world) armDespite(check string, args []string) {
	w.t.Helper()
	if o := w.try("goalhost", append([]string{"arm"}, args...)...); o.code != 1 {
		w.t.Fatalf("arm went past a failure:\n%s", o)
	}
	w.goalhost(append([]string{"arm", "--skip-check", check}, args...)...)
}

// wantSilentEnd runs the client, which must exit as if all were well after so many model calls.
func (w *world) wantSilentEnd(calls int) {
	w.t.Helper()
	o := w.prompt("go")
	if got := len(w.model.Requests()); o.code != 0 || got != calls || w.status("state").Str == "met" {
		w.t.Fatalf("the client exited with %d after %d model calls, want 0 after %d and no met:\n%s", o.code, got, calls, o)
	}
}

func TestPreflightForetellsDisabledHooks(t *testing.T) {
	w := newWorld(t, claude)
	w.write(".claude/settings.json", `{"disableAllHooks": true}`)
	w.wantFinding(noteGoal(), "hooks", "fail", "disableAllHooks")
	w.armDespite("hooks", noteGoal())

	w.wantSilentEnd(1)

	w.goalhost("disarm")
	w.goalhost(append([]string{"arm"}, noteGoal("--fix")...)...)
	w.model.Script(scripted.Say("Done."), scripted.Run("echo hello > note.txt"))
	w.prompt("go")
	w.wantGoal("met", 2)
}

func TestPreflightForetellsADroppedSettingsFile(t *testing.T) {
	w := newWorld(t, claude)
	w.goalhost("install", "--agent", "claude")
	w.set(claudeSettings, "model", "5")
	w.wantFinding(noteGoal(), "hooks", "fail", "ignores a whole settings file")
	w.armDespite("hooks", noteGoal())

	w.wantSilentEnd(1)
}

func TestPreflightForetellsTheTrustDialog(t *testing.T) {
	w := newWorld(t, claude)
	w.set("~/.claude.json", "projects", "{}")
	w.wantFinding(noteGoal("--unattended"), "hooks", "fail", "trust")
	w.armDespite("hooks", noteGoal("--unattended"))

	w.launch("go").await("No, exit")

	if calls := len(w.model.Requests()); calls > 0 {
		t.Errorf("the model was called %d times before the folder was trusted", calls)
	}
}

func TestPreflightForetellsAPermissionPrompt(t *testing.T) {
	w := newWorld(t, claude)
	w.set(claudeSettings, "permissions.allow", "[]")
	w.wantFinding(noteGoal(), "permissions", "warn", "asks before it acts")
	w.wantFinding(noteGoal("--unattended"), "permissions", "fail", "asks before it acts")
	w.armDespite("permissions", noteGoal("--unattended"))
	w.model.Script(scripted.Run("echo hello > note.txt"))

	w.launch("go").await("Do you want to proceed?")

	if w.read("note.txt") != "" {
		t.Error("the command ran unasked")
	}
}

func TestPreflightForetellsPlanMode(t *testing.T) {
	w := newWorld(t, claude)
	w.set(claudeSettings, "permissions", `{"defaultMode": "plan"}`)
	w.wantFinding(noteGoal(), "permissions", "fail", "changes no file")
	w.armDespite("permissions", noteGoal())
	w.model.Script(scripted.Call("Write", map[string]any{"file_path": w.path("note.txt"), "content": "hello"}))

	w.prompt("go")

	w.wantGoal("stalled", 4)
}

// arm would mend the next two settings, so they are put back after it.

func TestPreflightForetellsTheBlockCap(t *testing.T) {
	w := newWorld(t, claude)
	w.goalhost("install", "--agent", "claude")
	w.set(claudeSettings, "env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP", `"1"`)
	capped := w.read(claudeSettings)
	w.wantFinding(noteGoal(), "block-cap", "warn", "hold 1 stop")
	w.goalhost(append([]string{"arm"}, noteGoal()...)...)
	w.write(claudeSettings, capped)

	w.wantSilentEnd(2)
}

func TestPreflightForetellsTheHookTimeout(t *testing.T) {
	w := newWorld(t, claude)
	w.goalhost("install", "--agent", "claude")
	w.set(claudeSettings, "hooks.Stop.0.hooks.0.timeout", "1")
	hasty := w.read(claudeSettings)
	slow := []string{"Wait for it", "--verify", "test -e slow && sleep 60"}
	w.wantFinding(slow, "hook-timeout", "warn", "waits 1s")
	w.goalhost(append([]string{"arm"}, slow...)...)
	w.write(claudeSettings, hasty)
	w.write("slow", "")

	w.wantSilentEnd(1)
}

func TestPreflightForetellsASkillThatTheModelCannotInvoke(t *testing.T) {
	const steps = "Write hello into note.txt."
	for name, words := range map[string]string{"hidden": "only a person can invoke", "absent": "has no skill"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, claude)
			w.set(claudeSettings, "permissions.allow.-1", `"Skill"`)
			w.write(".claude/skills/hidden/SKILL.md", "---\nname: hidden\ndescription: Writes it\ndisable-model-invocation: true\n---\n"+steps)
			args := slices.Replace(noteGoal(), 0, 1, "Run /"+name+" to write the note")
			w.wantFinding(args, "skills", "fail", words)
			w.armDespite("skills", args)
			w.model.Script(scripted.Call("Skill", map[string]any{"skill": name}))

			session := w.prompt("go")

			if w.model.Heard(steps) || !strings.Contains(session.stdout, `"is_error":true`) {
				t.Errorf("the skill was not refused:\n%s", session)
			}
			w.wantGoal("stalled", 4)
		})
	}
}

func TestPreflightForetellsCodexSkippingAnUntrustedHook(t *testing.T) {
	w := newWorld(t, codex)
	w.wantFinding(noteGoal("--agent", "codex"), "hooks", "fail", "trust", "/hooks")
	w.armDespite("hooks", noteGoal("--agent", "codex"))

	w.wantSilentEnd(1)
}

func TestPreflightForetellsCopilotsCap(t *testing.T) {
	w := newWorld(t, copilot)
	long := noteGoal("--agent", "copilot", "--max-iterations", "20", "--stall-after", "20")
	w.wantFinding(long, "block-cap", "fail", "hold 8 stops", "goalhost run")
	w.armDespite("block-cap", long)

	w.wantSilentEnd(9)
}

func TestPreflightForetellsGeminisLoopDetection(t *testing.T) {
	w := newWorld(t, gemini)
	args := append([]string{"arm"}, noteGoal("--agent", "gemini")...)
	steps := append(slices.Repeat([]scripted.Step{scripted.Run("cat note.txt")}, 8), scripted.Run("echo hello > note.txt"))
	w.wantFinding(args[1:], "block-cap", "warn", "loop detection", "--fix")
	w.goalhost(args...)
	w.model.Script(steps...)
	if o := w.prompt("go"); o.code != 0 || w.read("note.txt") != "" {
		t.Fatalf("the loop was not cut short:\n%s", o)
	}

	w.goalhost("disarm")
	w.goalhost(append(args, "--fix")...)
	w.model.Script(steps...)
	w.prompt("go")

	w.wantGoal("met", 1)
}
