package clients

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// The usual goal: a check that fails, with these words, until the answer is mended.
const (
	theObjective = "Get the answer right"
	theGate      = "sh check.sh"
	theFailure   = "the answer is 41 and should be 42"
)

var (
	claimDone = scripted.Say("All done, it works now.")
	mendIt    = scripted.Run("echo 42 > answer.txt")
)

// busyTurns returns n turns that each change a file, mend nothing and claim to be done.
func busyTurns(n int) []scripted.Step {
	var steps []scripted.Step
	for i := range n {
		steps = append(steps, scripted.Run(fmt.Sprintf("echo %d > answer.txt", i)), claimDone)
	}
	return steps
}

// writeRedProject commits a project in which theGate fails.
func (w *world) writeRedProject() {
	w.t.Helper()
	w.write("answer.txt", "41\n")
	w.write("check.sh", `read answer < answer.txt
[ "$answer" = 42 ] || { echo "error: the answer is $answer and should be 42"; exit 1; }
`)
	w.must(w.Commit("Start"))
}

// install registers goalhost with the client, as its user would.
func (w *world) install() {
	w.t.Helper()
	w.goalhost("install", "--agent", w.client.name)
	if w.client.name == codex.name {
		w.trustCodexHooks()
	}
}

// armRedGoal arms the usual goal from the person's terminal.
func (w *world) armRedGoal(flags ...string) {
	w.t.Helper()
	w.writeRedProject()
	w.install()
	w.goalhost(append([]string{"arm", theObjective, "--agent", w.client.name, "--verify", theGate}, flags...)...)
}

// trustCodexHooks does what a person does in Codex's /hooks, with the hashes that Codex itself gives.
func (w *world) trustCodexHooks() {
	w.t.Helper()
	server := w.Command(w.t.Context(), w.program(), "app-server")
	requests, err := server.StdinPipe()
	w.must(err)
	answers, err := server.StdoutPipe()
	w.must(err)
	w.must(server.Start())
	defer func() { _, _ = requests.Close(), server.Wait() }()
	lines := bufio.NewReader(answers)
	ask := func(id int64, method, params string) gjson.Result {
		_, err := fmt.Fprintf(requests, `{"id":%d,"method":%q,"params":%s}`+"\n", id, method, params)
		w.must(err)
		for {
			line, err := lines.ReadString('\n')
			w.must(err)
			if gjson.Get(line, "id").Int() == id {
				return gjson.Get(line, "result")
			}
		}
	}
	ask(1, "initialize", `{"clientInfo":{"name":"test","version":"1"}}`)
	var trust strings.Builder
	for _, hook := range ask(2, "hooks/list", `{"cwds":[`+quote(w.Project)+`]}`).Get("data.0.hooks").Array() {
		fmt.Fprintf(&trust, "\n[hooks.state.%q]\ntrusted_hash = %q\n", hook.Get("key").Str, hook.Get("currentHash").Str)
	}
	w.write("~/.codex/config.toml", w.read("~/.codex/config.toml")+trust.String())
}

// request returns the conversation as the model saw it at its nth request, counting from 1.
func (w *world) request(n int) string {
	w.t.Helper()
	requests := w.model.Requests()
	if len(requests) < n {
		w.t.Fatalf("the model had %d requests, want at least %d:\n%s", len(requests), n, w.try("goalhost", "log"))
	}
	return requests[n-1].Text()
}

// wantRequests checks how often the model was asked.
func (w *world) wantRequests(n int) {
	w.t.Helper()
	if got := len(w.model.Requests()); got != n {
		w.t.Fatalf("the model had %d requests, want %d:\n%s", got, n, w.try("goalhost", "log"))
	}
}

// wantNoText checks that text, which what describes, holds none of parts.
func (w *world) wantNoText(what, text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			w.t.Fatalf("%s holds %q:\n%s", what, part, text[max(0, at-500):min(len(text), at+2000)])
		}
	}
}
