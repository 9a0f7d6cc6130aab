package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/plugins"
	"github.com/goalhost/goalhost/sdk"
)

// conformanceCase is an entry of testdata/conformance.toml.
type conformanceCase struct {
	Type string
	// Want is a status, or "error".
	Want string
	// Files and Links are the project. Fixtures copies files from plugins/gates/testdata into it.
	Files, Links, Fixtures map[string]string
	// Output names a fixture that is the command's output.
	Output string
	// Reply is what the judge's model says.
	Reply   string
	Request map[string]any
}

// TestConformance holds every first-party handler to the same answers linked in, as WASM and
// as a process; one that needs the network has no WASM form. A new one needs a main under plugins/cmd, and cases.
func TestConformance(t *testing.T) {
	t.Parallel()
	var suite struct{ Case []conformanceCase }
	file, err := os.Open("testdata/conformance.toml")
	must(t, err)
	defer file.Close()
	must(t, toml.NewDecoder(file).DisallowUnknownFields().Decode(&suite))

	all := slices.Concat(plugins.Linked(), plugins.Served())
	for at, handler := range all {
		t.Run(handler.Name, func(t *testing.T) {
			main := handler.Name
			if handler.Op == sdk.OpPreflight {
				main = "preflight"
			}
			opts := Options{Dirs: shared, Root: t.TempDir(), Linked: all, Plugins: map[string]goal.Plugin{}}
			types := []string{handler.Name}
			runtimes := bothRuntimes
			if served := at >= len(plugins.Linked()); served {
				runtimes = []goal.Runtime{goal.Process}
			}
			for _, runtime := range runtimes {
				opts.Plugins[string(runtime)] = goPlugin(t, "../../plugins/cmd/"+main, runtime)
				types = append(types, string(runtime)+"/"+handler.Name)
			}
			h := open(t, opts)
			var wanted []string
			for i, c := range suite.Case {
				if c.Type == handler.Name {
					wanted = append(wanted, c.Want)
					t.Run(fmt.Sprint("case ", i+1), func(t *testing.T) { c.run(t, h, handler.Op, types) })
				}
			}
			if !slices.Contains(wanted, "pass") || len(slices.Compact(wanted)) < 2 {
				t.Error("it needs a case that passes and one that does not")
			}
		})
	}
}

func (c conformanceCase) run(t *testing.T, h *Host, op sdk.Op, types []string) {
	req := c.prepare(t, h.opts.Root)
	req.Op = op
	var linked string
	for _, typ := range types {
		traits, describeErr := h.Describe(t.Context(), op, goal.Gate{Type: typ, With: req.Config, Run: "true"})
		resp, err := h.Call(t.Context(), typ, req)
		if status := cmp.Or(string(resp.Status), "error"); status != c.Want {
			t.Errorf("%s answers %s (%s, %v), want %s", typ, status, resp.Summary, err, c.Want)
		}
		// An error starts with the plugin's name, which differs.
		answer := string(indented(t, []any{traits, describeErr == nil, resp, fmt.Sprint(errors.Unwrap(err))}))
		if linked = cmp.Or(linked, answer); answer != linked {
			t.Errorf("%s answers\n%s\nbut linked in it answers\n%s", typ, answer, linked)
		}
	}
}

// prepare makes root the case's project, and returns its request.
func (c conformanceCase) prepare(t *testing.T, root string) (req sdk.Request) {
	fixture := func(name string) string {
		content, err := os.ReadFile(filepath.Join("../../plugins/gates/testdata", name))
		must(t, err)
		return string(content)
	}
	dec := json.NewDecoder(bytes.NewReader(indented(t, c.Request)))
	dec.DisallowUnknownFields()
	must(t, dec.Decode(&req))
	if req.Run != nil && req.Run.StartedAt.IsZero() {
		req.Run.StartedAt, req.Run.DurationMS = time.Now(), time.Minute.Milliseconds()
	}
	if c.Output != "" {
		req.Run.Output = fixture(c.Output)
	}
	if c.Reply != "" {
		model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q}}]}`, c.Reply)
		}))
		t.Cleanup(model.Close)
		req.Config = indented(t, with{"endpoint": model.URL, "model": "scripted"})
	}
	must(t, cmp.Or(os.RemoveAll(root), os.Mkdir(root, 0o755)))
	writeFiles(t, root, c.Files)
	for name, from := range c.Fixtures {
		writeFiles(t, root, map[string]string{name: fixture(from)})
	}
	for name, target := range c.Links {
		must(t, os.Symlink(target, filepath.Join(root, name)))
	}
	return req
}
