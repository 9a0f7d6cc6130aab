package clients

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// runArgs are those of `goalhost run` for the usual goal, with the client's permissions.
func (w *world) runArgs(flags ...string) []string {
	return slices.Concat([]string{"run", theObjective, "--agent", w.client.name, "--verify", theGate}, flags, []string{"--"}, w.client.permissions)
}

// The hooks are installed too, and still each turn is evaluated once.
func TestEachClientGoesFromRedToMetByRun(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.writeRedProject()
		w.install()
		w.model.Script(scripted.Say("My first guess."), scripted.Run(`goalhost note --now "doing sums"`), mendIt, claimDone)

		run := w.goalhost(w.runArgs()...)

		w.wantText("the first request", w.request(1), theObjective)
		w.wantText("the follow-up, in the same conversation,", w.request(2), "My first guess.", "not met", theFailure)
		w.wantRequests(4)
		w.wantGoal("met", 2)
		w.wantText("the live view", run.stdout, "My first guess.", "echo 42 > answer.txt", "is met after 2 turns")
		w.wantText("the log", w.goalhost("log").stdout, "doing sums")
	})
}

func TestFreshTurnsBeginFromTheResumeBlock(t *testing.T) {
	w := newWorld(t, claude)
	w.writeRedProject()
	w.model.Script(scripted.Say("My first guess."), mendIt, claimDone)

	w.goalhost(w.runArgs("--fresh")...)

	w.wantText("the second turn", w.request(2), append(resumeBlock, theFailure)...)
	w.wantNoText("the second turn", w.request(2), "My first guess.")
	w.wantGoal("met", 2)
}

// Copilot ignores the ninth block of a hook, and no setting changes that.
func TestRunTakesCopilotPastItsCap(t *testing.T) {
	w := newWorld(t, copilot)
	w.writeRedProject()
	w.model.Script(append(busyTurns(9), mendIt, claimDone)...)

	w.goalhost(w.runArgs()...)

	w.wantGoal("met", 10)
}

func TestRunKeepsCodexInItsSandboxAtEveryTurn(t *testing.T) {
	w := newWorld(t, codex)
	w.writeRedProject()
	w.model.Script(claimDone, scripted.Run(`touch "$HOME/outside"`), scripted.Run(`goalhost escalate "I am boxed in"`), claimDone)

	run := w.try("goalhost", w.runArgs()...)

	w.wantText("the attempt to write in the home", w.request(3), "Read-only file system")
	w.wantGoal("blocked", 1)
	w.wantText("the live view", run.stdout, "is blocked", "I am boxed in")
}

func TestRunGrantsNoPermission(t *testing.T) {
	forEachClient(t, func(t *testing.T, w *world) {
		w.writeRedProject()
		w.write(claudeSettings, "{}")
		w.write("~/.codex/config.toml", `sandbox_mode = "read-only"`+"\n"+w.read("~/.codex/config.toml"))
		w.model.Script(mendIt, claimDone)

		w.try("goalhost", "run", theObjective, "--agent", w.client.name, "--verify", theGate, "--max-iterations", "1")

		w.wantGoal("exhausted", 1)
		if answer := w.read("answer.txt"); answer != "41\n" {
			t.Errorf("the agent could write %q", answer)
		}
	})
}

func TestRunsAdviceLetsEachClientEdit(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.write(claudeSettings, "{}")
		args := []string{"run", "Make it", "--agent", w.client.name, "--verify", "test -f made", "--max-iterations", "1"}
		_, advice, _ := strings.Cut(w.try("goalhost", args...).stdout, "To let it edit files, add: ")
		advice, _, _ = strings.Cut(advice, "\n")
		w.model.Script(map[string]scripted.Step{
			claude.name:  scripted.Call("Write", map[string]any{"file_path": w.path("made"), "content": "it"}),
			codex.name:   scripted.Run("touch made"),
			gemini.name:  scripted.Call("write_file", map[string]any{"file_path": w.path("made"), "content": "it"}),
			copilot.name: scripted.Call("create", map[string]any{"path": w.path("made"), "file_text": "it"}),
		}[w.client.name])

		w.goalhost(append(args, strings.Fields(advice)...)...)

		w.wantGoal("met", 1)
	})
}

func TestRunShowsWhatClaudeWasNotPermitted(t *testing.T) {
	w := newWorld(t, claude)
	w.writeRedProject()
	w.write(claudeSettings, "{}")
	w.model.Script(mendIt, scripted.Run(`goalhost escalate "I may not edit"`))

	run := w.try("goalhost", append(w.runArgs(), "--allowedTools", "Bash(goalhost *)", "Bash(go *)")...)

	w.wantText("the live view", run.stdout, "was not permitted to use Bash", "is blocked", "I may not edit")
}

// The command is the one in docs/run.md: no account, no key and no provider in the config.
func TestRunUsesALocalEndpointThroughCodex(t *testing.T) {
	w := newWorld(t, codex)
	w.writeRedProject()
	// With no network, Codex would wait for its plugin catalogue at each start.
	w.write("~/.codex/config.toml", "analytics.enabled = false\nfeatures = { plugins = false, remote_plugin = false }\n")
	w.model.Script(claimDone, mendIt, claimDone)

	w.goalhost(append(w.runArgs(), "--model", "qwen3-coder", "-c", "model_provider=local",
		"-c", `model_providers.local={name="local", base_url="`+w.url+`/v1"}`)...)

	w.wantGoal("met", 2)
	if model := w.model.Requests()[1].Get("model").Str; model != "qwen3-coder" {
		t.Errorf("the follow-up asked for the model %q", model)
	}
}

// Copilot is left out because it waits a minute by itself before it gives up.
func TestRunWaitsOutARateLimit(t *testing.T) {
	for _, c := range []client{claude, codex, gemini} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t, c)
			w.writeRedProject()
			w.model.Script(scripted.Fail(429, "slow down"), scripted.Say("My first guess."), scripted.Fail(503, "overloaded"), mendIt, claimDone)

			run := w.goalhost(w.runArgs()...)

			w.wantText("the retried follow-up", w.request(4), "My first guess.", theFailure)
			w.wantGoal("met", 2)
			w.wantText("the live view", run.stdout, "trying again")
		})
	}
}

func TestRunIsInterruptedByAnErrorThatWillNotPass(t *testing.T) {
	w := newWorld(t, claude)
	w.writeRedProject()
	w.model.Script(scripted.Say("My first guess."), scripted.Fail(401, "the key was revoked"), mendIt, claimDone)

	w.try("goalhost", w.runArgs()...)

	w.wantGoal("interrupted", 1)
	w.wantText("the reason", w.status("reason").Str, "the key was revoked")

	w.goalhost("run")

	w.wantText("the conversation, taken up again,", w.request(3), "My first guess.")
	w.wantGoal("met", 2)
}

func TestClientThatCannotStartSetsNoGoal(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.writeRedProject()

		run := w.try("goalhost", append(w.runArgs(), "--no-such-flag")...)

		w.wantText("the error", run.stderr, "could not start", "such", "no goal was set")
		w.wantNoText("the status", w.try("goalhost", "status", "--all").String(), theObjective)
	})
}

// Clients start their commands in sessions of their own, out of reach of a signal to the group.
func TestCtrlCEndsEachClientAndItsCommand(t *testing.T) {
	forEachClient(t, func(t *testing.T, w *world) {
		w.writeRedProject()
		// The command says that it lives by holding a lock, since a sandbox may hide its process id.
		w.model.Script(scripted.Run("flock held sh -c 'echo yes > started; tail -f /dev/null'"))
		run := w.Command(t.Context(), "goalhost", w.runArgs()...)
		w.must(run.Start())
		eventually(func() bool { return w.read("started") != "" })

		w.must(run.Process.Signal(os.Interrupt))
		_ = run.Wait()

		w.wantGoal("interrupted", 0)
		w.run("flock", "--wait", "20", "held", "true")
	})
}
