package clients

import (
	"slices"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

const firstPrompt = "Please get on with it"

// begin starts the client's interface on the first prompt.
func (w *world) begin() *terminal {
	w.t.Helper()
	return w.launch(slices.Concat(w.client.permissions, w.client.interactive, []string{firstPrompt})...)
}

// cutShort ends the turn as a person does, who types no faster than the client writes its transcript.
func (term *terminal) cutShort() {
	term.w.t.Helper()
	key := "Escape"
	if term.w.client.name == copilot.name {
		key = "C-c" // Its Esc must come twice, in quick succession.
	}
	term.press(key)
	term.await(term.w.client.cancelled)
	term.until("status to notice", func() bool { return strings.Contains(term.w.status("trouble").Str, "cut the turn short") })
}

func TestAPIErrorInterruptsEachInterface(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.armRedGoal()
		w.model.Script(slices.Repeat([]scripted.Step{scripted.Fail(400, "the quota is gone")}, 30)...)

		w.begin().awaitState("interrupted")

		w.wantGoal("interrupted", 0)
		w.wantText("the reason", w.status("reason").Str, "the quota is gone")
	})
}

func TestEscPausesEachInterface(t *testing.T) {
	for _, c := range []client{codex, gemini, copilot} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t, c)
			w.armRedGoal()
			w.model.Script(claimDone, scripted.Step{Hang: true}, scripted.Say("It is noon."))
			term := w.begin()
			term.awaitRequests(2)

			term.cutShort()
			term.submit("What time is it")

			term.await("It is noon.")
			w.wantGoal("paused", 1)
		})
	}
}

func TestGeminiIsToldItsGoalAfterClear(t *testing.T) {
	w := newWorld(t, gemini)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Step{Hang: true}, mendIt, claimDone)
	term := w.begin()
	term.awaitRequests(2)
	before := w.status("session").Str
	term.cutShort()

	term.submit("/clear")
	term.until("the goal to move", func() bool { return w.status("session").Str != before })
	term.await("now holds this session (19")
	term.submit("Carry on")

	term.awaitState("met")
	w.wantText("the request after /clear", w.request(3), resumeBlock...)
}

func TestClearInAnotherCodexWindowTakesNoGoal(t *testing.T) {
	w := newWorld(t, codex)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Step{Hang: true}, scripted.Say("It is a small project."), scripted.Say("It is noon."))
	w.begin().awaitRequests(2)
	owner := w.status("session").Str
	second := w.launch("What is in this project")
	second.await("It is a small project.")
	second.until("the turn to end", func() bool { return !second.shows("esc to interrupt") })

	second.submit("/clear")
	second.until("the screen to clear", func() bool { return !second.shows("It is a small project.") })
	second.submit("What time is it")

	second.await("It is noon.")
	w.wantGoal("active", 1)
	if now := w.status("session").Str; now != owner {
		t.Errorf("the goal's session went from %q to %q", owner, now)
	}
}

func TestCodexPermissionPromptWaitsForThePerson(t *testing.T) {
	w := newWorld(t, codex)
	w.armRedGoal()
	w.model.Script(scripted.Call("exec_command", map[string]any{"cmd": "touch x", "sandbox_permissions": "require_escalated", "justification": "May I?"}))

	term := w.launch("-s", "workspace-write", "-a", "on-request", firstPrompt)

	term.await("May I?")
	term.awaitState("waiting")
}
