package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func planSet(t *testing.T, path, key string, value any) Plan {
	t.Helper()
	var plan Plan
	err := plan.AddJSON(Edit{Path: path, Syntax: JSONWithComments}, func(doc *Document) error { return doc.Set(Key{key}, value) })
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestPlansMadeAtOnceLoseNothing(t *testing.T) {
	journal, path := Journal{Dir: t.TempDir()}, filepath.Join(t.TempDir(), "settings.json")
	const writers = 10
	var plans []Plan
	for i := range writers {
		plans = append(plans, planSet(t, path, fmt.Sprint("key", i), i))
	}
	var group sync.WaitGroup
	for _, plan := range plans {
		group.Go(func() {
			if err := journal.Apply(plan); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()

	content, _ := Read(path)
	if got := len(parse(t, content.Text, JSON).meaning()); got != writers {
		t.Errorf("%d of %d keys are left:\n%s", got, writers, content.Text)
	}
}

func TestDiffShowsOnlyWhatChanges(t *testing.T) {
	for _, text := range []string{
		`{"env":{"KEY":"sk-secret","PIN":4711},"hooks":{"Stop":[{"command":"curl -u sk-secret"}]}}`,
		"{\n  // sk-secret\n  \"pin\": 4711,\n  \"apiKey\": \"sk-secret\" // 4711\n}\n",
	} {
		path := filepath.Join(t.TempDir(), "settings.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		diff := planSet(t, path, "added", "shown")[0].Diff()
		diff = strings.ReplaceAll(diff, path, "")
		if strings.Contains(diff, "sk-secret") || strings.Contains(diff, "4711") || !strings.Contains(diff, `"shown"`) {
			t.Errorf("got\n%s", diff)
		}
	}
}
