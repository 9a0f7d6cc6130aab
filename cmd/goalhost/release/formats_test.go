//go:build unix

package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/scratch"
	"github.com/goalhost/goalhost/plugins"
)

// storedProject is where each fixture's goal was armed.
const storedProject = "/home/dev/project"

// Each folder in testdata holds what a release stored: a paused goal, two turns
// in, with one of two items passed, a policy, a protected file and a lesson.
func TestWhatEachReleaseStoredOpensWholeAndGoesOn(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/format-*")
	if len(fixtures) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			s, err := scratch.New(t.TempDir())
			must(t, err)
			must(t, os.RemoveAll(s.Path(".git")))
			must(t, os.CopyFS(s.Project, os.DirFS(fixture+"/project")))
			must(t, os.CopyFS(s.Home+"/.local/state/goalhost", os.DirFS(fixture+"/state")))
			goOn(t, s, checkStored(t, s))
		})
	}
}

func checkStored(t *testing.T, s *scratch.Space) (id string) {
	run := func(args ...string) string {
		output, err := s.Run("goalhost", args...)
		must(t, err)
		return output
	}
	status := gjson.Get(run("status", "--all", "--json"), "0")
	got := status.Get(`[objective,state,iteration,limits.max_iterations,items.#.status,now,trouble]`).Raw
	if want := `["Write both \"notes\"","paused",2,9,["passed","open"],"the second note"]`; got != want {
		t.Errorf("the status is %s, want %s", got, want)
	}
	id = status.Get("id").Str
	for want, args := range map[string][]string{
		"turn 2 → active":         {"log", "--goal", id},
		"Notes are plain [style]": {"lesson", "list"},
	} {
		if output := run(args...); !strings.Contains(output, want) {
			t.Errorf("%v lacks %q:\n%s", args, want, output)
		}
	}
	return id
}

// goOn resumes the goal in the copy of its project, which it takes for another checkout of the same one.
func goOn(t *testing.T, s *scratch.Space, id string) {
	e, err := engine.New(s.Env, s.Project)
	must(t, err)
	e.Linked, e.Checkout.Repo = plugins.Linked(), storedProject
	l, err := e.Find(id)
	must(t, err)
	e.Now = func() time.Time { return l.Goal.Since }
	must(t, e.Resume(l, goal.Limits{}))
	for _, step := range []struct{ file, content, want string }{
		{"second", "", "Add a changelog entry."},
		{"rules", "loosened\n", "integrity failed"},
		{"rules", "strict\n", "Add a changelog entry."},
		{"CHANGELOG.md", "", "is met after 6 turns"},
	} {
		must(t, s.Write(step.file, step.content))
		reply := e.Hook(t.Context(), engine.HookCall{Event: agent.Event{Hook: agent.Stop, Session: agent.Session{Agent: "codex", ID: "s1"}}})
		if got := reply.Instruction + reply.Message; !strings.Contains(got, step.want) {
			t.Fatalf("after writing %s, %q is missing from:\n%s", step.file, step.want, got)
		}
	}
}
