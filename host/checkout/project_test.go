package checkout

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/sdk"
)

// project is a scratch folder that a test changes by shell commands.
type project struct {
	t testing.TB
	Tracker
}

// inGit is the usual start: a repository with one commit.
const inGit = `git init -q -b main; echo a >a.txt; mkdir sub; echo b >sub/b.txt; echo '*.log' >.gitignore; save;`

// arm runs setup in an empty folder, and begins to track it.
func arm(t testing.TB, setup string, protect ...string) *project {
	t.Helper()
	for _, tool := range []string{"git", "sh"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s", tool)
		}
	}
	home := t.TempDir()
	p := &project{t, Tracker{
		Checkout: Checkout{Root: filepath.Join(home, `my "project"`)},
		Dir:      filepath.Join(home, "state: private"), Ignore: []string{".goalhost/goals"}, Protect: protect,
		Env: env.Env{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1",
			"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com"},
	}}
	p.must(os.Mkdir(p.Root, 0o755))
	p.sh(setup)
	p.moveTo(".")
	p.must(p.Begin(t.Context()))
	return p
}

func (p *project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) moveTo(dir string) {
	p.t.Helper()
	var err error
	p.Checkout, err = Find(filepath.Join(p.Root, dir))
	p.must(err)
}

// sh runs a script in which `save` commits everything.
func (p *project) sh(script string) string {
	p.t.Helper()
	cmd := exec.Command("sh", "-ec", "save() { git add -A; git commit -qm \"${1:-work}\"; }\n"+script)
	cmd.Dir, cmd.Env = p.Root, p.Env
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// stop is one stop of the agent, at which the gates run the given scripts.
func (p *project) stop(gates ...string) *Observation {
	p.t.Helper()
	o, err := p.Observe(p.t.Context())
	p.must(err)
	_, err = o.WithContents(p.t.Context())
	p.must(err)
	for _, gate := range gates {
		p.sh(gate)
	}
	p.must(o.Settle())
	return o
}

func (p *project) wantChanges(want ...string) *Observation {
	p.t.Helper()
	o := p.stop()
	var got []string
	for _, change := range o.Changes {
		got = append(got, change.Status+" "+change.Path)
	}
	if !slices.Equal(got, want) {
		p.t.Fatalf("changes are %q, want %q", got, want)
	}
	return o
}

func (p *project) change(path string) sdk.Change {
	p.t.Helper()
	changes, err := p.stop().WithContents(p.t.Context())
	p.must(err)
	i := slices.IndexFunc(changes, func(c sdk.Change) bool { return c.Path == path })
	if i < 0 {
		p.t.Fatalf("%s is not among %v", path, changes)
	}
	return changes[i]
}

func (p *project) wantError(want string) {
	p.t.Helper()
	o, err := p.Observe(p.t.Context())
	if err == nil {
		_, err = o.WithContents(p.t.Context())
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		p.t.Fatalf("error is %v, want %q", err, want)
	}
}
