//go:build unix

package faults

import (
	"encoding/json"
	"testing"

	"github.com/goalhost/goalhost/host/scratch"
	"github.com/goalhost/goalhost/host/views"
)

// world is a scratch space that fails its test on any error.
type world struct {
	*scratch.Space
	t *testing.T
}

func newWorld(t *testing.T) world {
	t.Helper()
	space, err := scratch.New(t.TempDir())
	w := world{space, t}
	w.must(err)
	return w
}

func (w world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w world) goalhost(args ...string) string {
	w.t.Helper()
	output, err := w.Run("goalhost", args...)
	w.must(err)
	return output
}

func (w world) status(args ...string) (s views.Status) {
	w.t.Helper()
	w.must(json.Unmarshal([]byte(w.goalhost(append([]string{"status", "--json"}, args...)...)), &s))
	return s
}
