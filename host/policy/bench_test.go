package policy

import (
	"testing"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// BenchmarkHeldStop is the policy's share of a stop at which the agent is sent back.
// With -benchtime 1x it shows what a fresh process pays.
func BenchmarkHeldStop(b *testing.B) {
	for _, c := range []struct {
		name  string
		files []goal.RegoFile
	}{
		{"built-in", nil},
		{"with a user's policy", rego(`keep_going contains "Add a changelog entry." if not "CHANGELOG.md" in input.changes`)},
	} {
		b.Run(c.name, func(b *testing.B) {
			input := stop(gate("build", "pass"), gate("tests", "fail"), gate("integrity", "pass"))
			for range 10 {
				input.History = append(input.History, sdk.PastStop{Content: "earlier", Gates: input.Gates})
			}
			b.ReportAllocs()
			for b.Loop() {
				if d := decide(b, c.files, input); d.State != Active {
					b.Fatalf("decided %+v", d)
				}
			}
		})
	}
}
