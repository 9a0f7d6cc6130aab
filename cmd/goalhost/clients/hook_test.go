package clients

import (
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

func TestClaudeIsSentBackUntilTheTestsPass(t *testing.T) {
	w := newWorld(t, claude)
	w.write("go.mod", "module example.com/sum\n\ngo 1.21\n")
	w.write("sum.go", "package sum\n\nfunc Add(a, b int) int { return a - b }\n")
	w.write("sum_test.go", `package sum

import "testing"

func TestAdd(t *testing.T) {
	if got := Add(2, 3); got != 5 {
		t.Errorf("Add(2, 3) = %d, want 5", got)
	}
}
`)
	w.must(w.Commit("Start"))
	w.goalhost("install")
	w.goalhost("arm", "Fix the build", "--verify", "go build ./...", "--verify", "go test ./...")
	w.model.Script(
		claimDone,
		scripted.Call("Read", map[string]any{"file_path": w.path("sum.go")}),
		scripted.Call("Edit", map[string]any{"file_path": w.path("sum.go"), "old_string": "a - b", "new_string": "a + b"}),
		scripted.Say("Fixed."),
	)

	session := w.prompt("Please fix the build")

	w.wantText("the request after the claim", w.request(2), "not met", "Add(2, 3) = -1, want 5", "goalhost escalate")
	w.wantRequests(4)
	w.wantGoal("met", 2)
	w.wantText("what the person was shown", session.stdout, "is met after 2 turns")
}

func TestEachClientGoesFromRedToMetByHook(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.armRedGoal()
		w.model.Script(claimDone, mendIt, claimDone)

		w.prompt("Please get on with it")

		w.wantText("the first request", w.request(1), theObjective)
		w.wantText("the request after the claim", w.request(2), "not met", theFailure)
		w.wantRequests(3)
		w.wantGoal("met", 2)
	})
}

// Left to itself, Claude Code overrides the ninth block of a model that only talks.
func TestClaudeIsHeldForTwelveTurns(t *testing.T) {
	w := newWorld(t, claude)
	w.setenv("GOALHOST_LIMITS_STALL_AFTER=20")
	w.armRedGoal()
	var steps []scripted.Step
	for range 12 {
		steps = append(steps, claimDone)
	}
	w.model.Script(append(steps, mendIt, claimDone)...)

	w.prompt("Please get on with it")

	w.wantRequests(14)
	w.wantGoal("met", 13)
}

func TestClaudeIsLetGoWhenTheTurnsRunOut(t *testing.T) {
	w := newWorld(t, claude)
	w.armRedGoal("--max-iterations", "3")
	w.model.Script(busyTurns(10)...)

	session := w.prompt("Please get on with it")

	w.wantRequests(6)
	w.wantGoal("exhausted", 3)
	w.wantText("what the person was shown", session.stdout, "is exhausted after 3 turns", "goalhost resume --max-iterations")
}

func TestEachClientsAgentCanEscalate(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.armRedGoal()
		w.model.Script(claimDone, scripted.Run(`goalhost escalate "only Deep Thought knows"`), scripted.Say("I need help."))

		w.prompt("Please get on with it")

		w.wantRequests(3)
		w.wantGoal("blocked", 1)
		w.wantText("the reason", w.status("reason").Str, "only Deep Thought knows")
	})
}

func TestCodexReportsFromItsWorkspaceSandbox(t *testing.T) {
	w := newWorld(t, codex)
	w.armRedGoal()
	w.model.Script(
		scripted.Run(`touch "$HOME/outside"`),
		scripted.Run(`goalhost note --phase execute --now "doing sums" && goalhost checkpoint --note "half way" && echo reported-$?`),
		scripted.Run(`goalhost lesson add "The answer is in answer.txt" --evidence "test -f answer.txt" && goalhost status && echo looked-$?`),
		claimDone, mendIt, claimDone,
	)

	w.prompt("Please get on with it")

	w.wantText("the attempt to write in the home", w.request(2), "Read-only file system")
	w.wantText("the output of the reports", w.request(4), "reported-0", "looked-0")
	w.wantGoal("met", 2)
	w.wantText("the log", w.goalhost("log").stdout, "doing sums", "half way")
	w.wantText("the lessons", w.goalhost("lesson", "list").stdout, "The answer is in answer.txt")
}
