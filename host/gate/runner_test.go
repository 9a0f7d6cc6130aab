//go:build unix

package gate

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/plugins/gates/exit"
	"github.com/goalhost/goalhost/sdk"
)

func newRunner(t testing.TB, handlers ...sdk.Handler) Runner {
	root := t.TempDir()
	return Runner{
		Plugins: plugin.NewHost(plugin.Options{Root: root, Linked: append(handlers, exit.Gate())}),
		Op:      sdk.OpGate, Root: root, LogDir: filepath.Join(root, ".goalhost", "logs"),
		Shell: "/bin/sh", Env: env.Env{"PATH=" + os.Getenv("PATH")},
	}
}

func TestRunAllHonoursNeedsAndKnownResults(t *testing.T) {
	r := newRunner(t)
	var started []string
	r.Started = func(name string) { started = append(started, name) }
	results := r.RunAll(t.Context(), []goal.Gate{
		{Name: "a", Run: "false"},
		{Name: "b", Run: "false", Needs: []string{"a"}},
		{Name: "c", Run: "true", Needs: []string{"b"}},
		{Name: "d", Run: "true", Needs: []string{"c"}},
		{Name: "e", Run: "true"},
	}, map[string]goal.Result{"a": {Name: "a", Status: goal.Pass}})
	var got []goal.Status
	for _, result := range results {
		got = append(got, result.Status)
	}
	if want := []goal.Status{goal.Pass, goal.Fail, goal.Skipped, goal.Skipped, goal.Pass}; !slices.Equal(got, want) || !slices.Equal(started, []string{"b", "e"}) {
		t.Errorf("ran %v and got %v, want b and e, and %v", started, got, want)
	}
}

func TestCancelledGateNeverPasses(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := newRunner(t, sdk.Gate("late", "", func(context.Context, *sdk.Request, struct{}) (sdk.Result, error) {
		cancel()
		return sdk.Pass("fine"), nil
	}))
	for _, result := range r.RunAll(ctx, []goal.Gate{{Name: "a", Type: "late"}, {Name: "b", Run: "touch ran"}}, nil) {
		if result.Status != goal.CouldNotRun {
			t.Errorf("%s is %s", result.Name, result.Status)
		}
	}
	if _, err := os.Stat(filepath.Join(r.Root, "ran")); err == nil {
		t.Error("a command started after the cancellation")
	}
}

func TestSecretsCrossNeitherWay(t *testing.T) {
	const value = "swordfish99"
	var request []byte
	r := newRunner(t, sdk.Gate("loud", "", func(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
		request, _ = json.Marshal(req)
		long := "sword\x1b[1mfish99 " + strings.Repeat("x", 100_000)
		return sdk.Result{
			Status: sdk.StatusFail, Summary: long, Detail: long, Fix: long, Notes: []string{long},
			Findings: []sdk.Finding{{ID: value, Text: long}}, State: json.RawMessage(`"` + value + `"`),
		}, nil
	}))
	r.Request = func(goal.Gate) (sdk.Request, error) {
		return sdk.Request{
			Goal:  sdk.Goal{Objective: value, Gates: []sdk.GateSpec{{Run: value}}},
			Facts: sdk.Facts{Session: &sdk.Session{LastMessage: value}, Changes: []sdk.Change{{Before: value, After: value}}},
		}, nil
	}
	result := r.Run(t.Context(), goal.Gate{Name: "a", Type: "loud", Run: "echo $TOKEN " + value, Env: map[string]string{"TOKEN": value}})
	answer, _ := json.Marshal(result)
	if both := string(request) + string(answer); result.Status != goal.Fail || strings.Contains(both, "fish") || len(answer) > 6000 {
		t.Errorf("the request and result are %.8000s", both)
	}
}

func TestLogFollowsNoLink(t *testing.T) {
	for link, target := range map[string]string{".goalhost": "src", ".goalhost/logs": "src", ".goalhost/logs/a.log": "src/a.log"} {
		r := newRunner(t)
		r.Run(t.Context(), goal.Gate{Name: "setup", Run: "rm -r .goalhost; mkdir -p src/logs $(dirname " + link + "); echo mine | tee src/a.log >src/logs/a.log"})
		path := filepath.Join(r.Root, link)
		relative, _ := filepath.Rel(filepath.Dir(path), filepath.Join(r.Root, target))
		if err := os.Symlink(relative, path); err != nil {
			t.Fatal(err)
		}
		if result := r.Run(t.Context(), goal.Gate{Name: "a", Run: "echo log; grep mine src/a.log && grep mine src/logs/a.log"}); result.Status != goal.Pass {
			t.Errorf("the log was written through %s: %+v", link, result)
		}
	}
}

// BenchmarkFlood is to be set beside BenchmarkFloodIntoCat, which runs the same commands.
func BenchmarkFlood(b *testing.B) { benchmarkFlood(b, "") }

func BenchmarkFloodIntoCat(b *testing.B) { benchmarkFlood(b, " | cat >/dev/null") }

func benchmarkFlood(b *testing.B, sink string) {
	for name, source := range map[string]string{
		"short lines": "yes", "no lines": "cat /dev/zero",
		"prose": "yes '2031-04-05 INFO Processed the Request for /api/orders/42 from peer alpha in 12 ms; Finished OK, no Errors found'",
	} {
		b.Run(name, func(b *testing.B) {
			r := newRunner(b)
			b.ReportAllocs()
			for b.Loop() {
				r.Run(b.Context(), goal.Gate{Name: "flood", Run: source + " | head -c 500000000" + sink + "; exit 1"})
			}
		})
	}
}

func BenchmarkQuietFailure(b *testing.B) {
	r := newRunner(b)
	for b.Loop() {
		r.Run(b.Context(), goal.Gate{Name: "quiet", Run: "false"})
	}
}
