package clients

import (
	"sync"
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// resumeBlock is what only the resume block says.
var resumeBlock = []string{"Objective: " + theObjective, "Done means:", theGate}

func TestGoalSurvivesCompactionAndClear(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	report := scripted.Run(`goalhost note --phase execute --now "counting to 42"`)
	report.Tokens = 990_000 // The context is full.
	w.model.Script(claimDone, report, scripted.Say("<summary>We talked about something.</summary>"), scripted.Step{Hang: true})
	term := w.open()

	term.submit("Please get on with it")
	term.awaitRequests(4)

	w.wantText("the request after compaction", w.request(4), "We talked about something.", "Now: counting to 42")
	w.wantText("the request after compaction", w.request(4), resumeBlock...)
	before := w.status("session").Str

	term.cutShort()
	term.submit("/clear")
	term.until("the goal to move", func() bool { return w.status("session").Str != before })
	w.model.Script(claimDone, mendIt, claimDone)
	term.submit("Carry on")
	term.await("is met after 3 turns")

	w.wantText("the request after /clear", w.request(5), "Now: counting to 42")
	w.wantText("the request after /clear", w.request(5), resumeBlock...)
	w.wantNoText("the request after /clear", w.request(5), "We talked about something.")
	w.wantGoal("met", 3)
}

func TestSecondSessionIsLeftAlone(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Step{Hang: true}, scripted.Say("It is a small project."))
	w.open().submit("Please get on with it")
	eventually(func() bool { return len(w.model.Requests()) == 2 })
	owner := w.status("session").Str

	second := w.prompt("What is in this project?")

	w.wantText("the second session", second.stdout, "It is a small project.")
	w.wantRequests(3)
	w.wantGoal("active", 1)
	if now := w.status("session").Str; now != owner || owner == "" {
		t.Errorf("the goal's session went from %q to %q", owner, now)
	}
}

func TestRateLimitInterruptsUntilTheNextPrompt(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Fail(429, "slow down"), mendIt, claimDone)
	term := w.open()

	term.submit("Please get on with it")
	term.awaitState("interrupted")

	w.wantText("the status", w.goalhost("status").stdout, "429", "send a prompt in that session")

	term.submit("Try again")
	term.await("is met after 2 turns")
}

func TestRateLimitInterruptsAHeadlessSession(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	// The client kills this hook as it exits, so only an idle machine runs it in time.
	w.set("~/.claude/settings.json", "hooks.StopFailure", "[]")
	w.model.Script(claimDone, scripted.Fail(429, "slow down"))

	w.prompt("Please get on with it")

	w.wantGoal("interrupted", 1)
	w.wantText("the status", w.goalhost("status").stdout, "429", "claude --resume "+w.status("session").Str)
}

func TestEscPausesAtTheNextPrompt(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Step{Hang: true}, scripted.Say("It is noon."))
	term := w.open()
	term.submit("Please get on with it")
	term.awaitRequests(2)

	term.cutShort()
	term.submit("What time is it?")

	term.await("It is noon.")
	term.await("resume")
	w.wantGoal("paused", 1)

	w.model.Script(mendIt, claimDone)
	term.submit("/goalhost resume")
	term.awaitState("active")
	term.submit("Carry on")
	term.await("is met after 2 turns")
}

func TestStopWaitsForABackgroundSubagent(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	// The main agent and the subagent ask at the same time, so one step answers both.
	stopped := make(chan struct{})
	either := scripted.Step{Choose: func(r scripted.Request) scripted.Step {
		if r.Contains("Please get on with it") {
			return scripted.Say("A subagent is on it.")
		}
		<-stopped
		return mendIt
	}}
	w.model.Script(scripted.Call("Agent", map[string]any{"description": "Mend", "prompt": "Mend the answer"}), either, either)
	term := w.open()
	letSubagentWork := sync.OnceFunc(func() { close(stopped) })
	defer letSubagentWork()

	term.submit("Please get on with it")
	term.awaitState("waiting")
	w.wantGoal("waiting", 0)

	letSubagentWork()
	term.await("is met after 1 turn")
}

func TestKilledClientShowsAsInterrupted(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Step{Hang: true})
	term := w.open()
	term.submit("Please get on with it")
	term.awaitRequests(2)
	w.wantGoal("active", 1)

	term.kill()

	w.wantGoal("interrupted", 1)
}

func TestGoalIsTakenUpByAnotherAgent(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal()
	w.model.Script(claimDone, scripted.Fail(429, "slow down"))
	w.prompt("Please get on with it")

	w.client = codex
	setUpCodex(w)
	w.install()
	w.goalhost("adopt")
	w.model.Script(claimDone, mendIt, claimDone)
	w.prompt("Take over from Claude")

	w.wantText("Codex's first request", w.request(3), resumeBlock...)
	w.wantGoal("met", 3)
}

// awkward would lose something in any shell, and in any careless JSON.
const awkward = "Make \"it\" say 'hi' & $(touch pwned) `touch pwned` $HOME \\n <b>\n\n  second line: 修复构建，不要改测试"

func TestObjectiveArrivesByteForByteThroughTheSkill(t *testing.T) {
	w := newWorld(t, claude)
	w.writeRedProject()
	w.install()
	w.model.Script(scripted.Run(`goalhost arm --from-prompt --verify "`+theGate+`"`), claimDone, mendIt, claimDone)

	w.prompt("/goalhost " + awkward)

	w.wantGoal("met", 2)
	w.wantAwkwardObjective()
}

func TestObjectiveArrivesByteForByteThroughThePromptHook(t *testing.T) {
	w := newWorld(t, claude)
	w.writeRedProject()
	w.install()
	w.model.Script(claimDone, mendIt, claimDone)

	w.prompt(`/goalhost "` + awkward + `" --verify "` + theGate + `"`)

	w.wantGoal("met", 2)
	w.wantAwkwardObjective()
}

func (w *world) wantAwkwardObjective() {
	w.t.Helper()
	if got := w.status("objective").Str; got != awkward {
		w.t.Errorf("the objective is\n%q, want\n%q", got, awkward)
	}
	w.wantNoText("the project", w.run("ls").stdout, "pwned")
}

func TestPersonSteersEachClientWithNoModel(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.armRedGoal()

		w.prompt("/goalhost pause")

		w.wantRequests(0)
		w.wantGoal("paused", 0)
	})
}
