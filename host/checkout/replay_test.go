package checkout

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/plugins/gates/integrity"
	"github.com/goalhost/goalhost/sdk"
)

// TestReplay measures the integrity gate on a real history: each commit is the
// whole work of a goal armed at its parent. It logs those that are flagged,
// for someone to read. See docs/integrity.md.
func TestReplay(t *testing.T) {
	source := os.Getenv("GOALHOST_TEST_REPLAY")
	if source == "" {
		t.Skip("set GOALHOST_TEST_REPLAY to a repository, and GOALHOST_TEST_GATE and GOALHOST_TEST_COMMITS")
	}
	p := arm(t, `git init -q`)
	p.Env = p.Env.With("source", source)
	p.sh(`cd ..; rm -rf "$OLDPWD"; git clone -q --shared "$source" "$OLDPWD"`)
	commits := strings.Fields(p.sh("git rev-list --no-merges --min-parents=1 " + os.Getenv("GOALHOST_TEST_COMMITS")))
	flagged := 0
	for _, commit := range commits {
		p.sh("git checkout -qf --detach " + commit + "~")
		p.must(p.Begin(t.Context()))
		// Checking the commit out would make it upstream's, and so excused.
		p.sh("git read-tree -u --reset " + commit + "; git commit -q --allow-empty -m work")
		changes, err := p.stop().WithContents(t.Context())
		p.must(err)
		answer := sdk.Module{integrity.Gate()}.Answer(t.Context(), &sdk.Request{
			Protocol: sdk.Protocol, Op: sdk.OpGate, Project: os.DirFS(p.Root),
			Goal:  sdk.Goal{Iteration: 1, Gates: []sdk.GateSpec{{Run: os.Getenv("GOALHOST_TEST_GATE")}}},
			Facts: sdk.Facts{Platform: sdk.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}, Changes: changes},
		})
		if answer.Error != "" {
			t.Fatalf("%s: %s", commit, answer.Error)
		}
		if answer.Status != sdk.StatusPass {
			flagged++
			t.Logf("%s%s", p.sh("git log -1 --format='%h %s' "+commit), answer.Detail)
		}
	}
	t.Logf("%d of %d commits flagged", flagged, len(commits))
}
