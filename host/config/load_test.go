package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// world is a scratch home and project.
type world struct {
	t    testing.TB
	root string
	env  env.Env
	dirs env.Dirs
}

func newWorld(t testing.TB) world {
	home := t.TempDir()
	w := world{t: t, root: t.TempDir(), env: env.Env{"HOME=" + home, "USERPROFILE=" + home}}
	w.dirs, _ = w.env.Dirs()
	return w
}

func (w world) write(path, content string) world {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		w.t.Fatal(err)
	}
	return w
}

func (w world) project(content string) world {
	return w.write(filepath.Join(w.root, config.ProjectFile), content)
}

func (w world) user(content string) world {
	return w.write(filepath.Join(w.dirs.Config, "config.toml"), content)
}

// install adds a bundle whose manifest ends in body.
func (w world) install(name, body string) world {
	library := bundle.NewLibrary(w.root, w.dirs)
	dir := w.t.TempDir()
	w.write(filepath.Join(dir, "m.wasm"), "")
	w.write(filepath.Join(dir, bundle.ManifestFile), fmt.Sprintf("name = %q\nversion = '1.0.0'\ndescription = 'd'\ngrants.commands = true\n%s", name, body))
	b, err := bundle.Open(dir)
	if err == nil {
		err = library.Add(b, dir, library.LockPath(bundle.Project), bundle.Pin{Name: b.Name, Version: b.Version, Source: dir, Digest: b.Digest})
	}
	if err != nil {
		w.t.Fatal(err)
	}
	return w
}

func (w world) load(flags config.Flags) config.Config {
	w.t.Helper()
	c, err := config.Load(w.root, w.env, flags)
	if err != nil {
		w.t.Fatal(err)
	}
	return c
}

func (w world) refuses(flags config.Flags, want string) {
	w.t.Helper()
	if _, err := config.Load(w.root, w.env, flags); err == nil || !strings.Contains(err.Error(), want) {
		w.t.Errorf("got %v\nwant %s", err, want)
	}
}

func summary(gates []goal.Gate) string {
	var lines []string
	for _, g := range gates {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(g.Name, " ", strings.Join(g.Needs, "+"))))
	}
	return strings.Join(lines, ", ")
}

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	const gate = "[[gates]]\nname = 'a'\nrun = 'true'\n"
	for source, want := range map[string]string{
		"\n[limit]":                          `:2: unknown key "limit"; did you mean "limits"?`,
		"[limits]\nMax-Iterations = 3":       `:2: unknown key "limits.Max-Iterations"; did you mean "max_iterations"?`,
		"deadline = '1h'":                    `:1: unknown key "deadline"; move it under [limits]`,
		"limits.max_iterations = 0":          ":1: limits.max_iterations: 0 is not a positive whole number",
		"limits.max_iterations = 2.5":        "2.5 is not a positive whole number",
		"limits.deadline = 60":               "limits.deadline: 60 is not a positive duration",
		"limits.deadline = '-1h'":            "is not a positive duration",
		"limits.timeout = '9000h'":           "is over the limit of a year",
		"\nlimits.deadline = 4h":             `:2: not valid TOML`,
		"```toml\n```":                       "remove the Markdown fence",
		"[limits]\r[data]\r":                 "save the file with LF or CRLF line ends",
		"worklist = “auto”":                  "use straight quotes",
		"unattended = 'yes'":                 `unattended cannot be "yes"; write true or false`,
		"on_blocked_item = 'skip'":           `use "park" or "stop"`,
		"protect = 'a'":                      "write a list in [brackets]",
		"protect = ['[a']":                   "is not a valid glob",
		"protect = ['../a']":                 "would match nothing",
		`protect = ['db\x.sql']`:             "would match nothing",
		"records = '/tmp'":                   "is not a folder inside the project",
		"resources.ports = [70000]":          "70000 is not a port",
		"data.x = nan":                       "the [data] table cannot be given to a policy",
		"plugins.a.env = ['A']":              "give either `wasm` or `exec`",
		"plugins.'a/b'.wasm = 'x'":           "could not be a file's name",
		"presets = ['goo']":                  `:1: unknown preset "goo"; did you mean "go"?`,
		"presets = ['go']\nset.dri = 'x'":    `:2: no preset in use has the parameter "dri"; did you mean "dir"?`,
		"presets = ['go']\nset.dir = 'x'":    `the project has no folder "x"`,
		"set.og.dir = 'x'":                   `unknown preset "og"`,
		"judge.endpoint = 'x'":               "`judge` is taken only from your own file",
		"[gates]\nrun = 'true'":              ":1: gates cannot be a table; write [[gates]] above each entry",
		"[[gates]]\nrun = 'true'":            "an entry has no name",
		"[[gates]]\nname = 'a'\nrun = ' '":   "`run` is blank",
		"[[gates]]\nname = 'integrty'":       `did you mean "integrity"?`,
		"[[gates]]\nname='../a'\nrun='true'": "could not be a file's name",
		"[[gates]]\nname='NUL'\nrun='true'":  "could not be a file's name",
		gate + gate:                          `:4: two [[gates]] are named "a"`,
		gate + "cwd = 'a/../..'":             ":4: gates.cwd: \"a/../..\" is not a folder inside the project",
		gate + "env = { A = 1.10 }":          "is not text",
		gate + "needs = ['b']":               `:4: "a" needs "b", which is not among the [[gates]]`,

		"gates = [\n{ name = 'a', run = 'x' },\n{ name = 'b', rnu = 'x' }]":       `:3: unknown key "gates.rnu"`,
		gate + "needs = ['b']\n[[gates]]\nname = 'b'\nrun = 'x'\nneeds = ['a']":   "goes in a circle: a needs b needs a",
		"[[gates]]\ntype = 'judge'\nwith.Endpoint = 'x'":                          `:3: the judge's "Endpoint" is taken only from your own file`,
		"data.x = " + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000): "lists and tables; make it smaller",
		strings.Repeat("#\n", 1<<20):                                              "the limit is",
	} {
		newWorld(t).project(source).refuses(config.Flags{}, want)
	}
}

func TestFlagsAreCheckedAsAFileIs(t *testing.T) {
	w := newWorld(t)
	w.refuses(config.Flags{Verify: []string{" "}}, "--verify is blank")
	w.refuses(config.Flags{Protect: []string{"{a"}}, "is not a valid glob")
	w.refuses(config.Flags{Limits: goal.Limits{MaxIterations: -1}}, "-1 is not a positive whole number")
	w.refuses(config.Flags{Presets: []string{"go"}, Set: []string{"dir"}}, "write --set KEY=VALUE")
	w.refuses(config.Flags{Set: []string{"go.dir=a"}}, "add --preset NAME")
	w.refuses(config.Flags{Presets: []string{"go"}, Set: []string{"dir=.."}}, "is not a folder inside the project")
	w.refuses(config.Flags{Presets: []string{"node"}, Set: []string{"manager=pnmp"}}, `did you mean "pnpm"?`)
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	c := newWorld(t).project("\ufeff[[gates]]\r\nname = 'a'\r\ncwd = 'web\\app\\'\r\nrun = '''\r\nx\r\ny'''\r\n").load(config.Flags{})
	if g := c.Gates[0]; g.Cwd != "web/app" || g.Run != "x\ny" {
		t.Errorf("got %+v", g)
	}
}

func TestARedefinedGateInheritsNothing(t *testing.T) {
	c := newWorld(t).user("[[gates]]\nname = 'a'\nrun = 'old'\nrequired = false\ncwd = 'x'").
		project("[[gates]]\nname = 'a'\nrun = 'new'").load(config.Flags{})
	if g := c.Gates[0]; g.Run != "new" || g.Optional || g.Cwd != "" || g.Origin != config.ProjectFile {
		t.Errorf("got %+v", g)
	}
}

func TestVerifyStandsInForTheProjectsOwnGates(t *testing.T) {
	w := newWorld(t).project("presets = ['go']\n[[gates]]\nname = 'own'\nrun = 'x'\n[[gates]]\nname = 'go-vet'\nrun = 'tuned'\nneeds = ['own']")
	got := summary(w.load(config.Flags{Verify: []string{"a", "b"}}).Gates)
	if want := "go-build, go-vet, go-test go-build, verify-1, verify-2 verify-1, integrity"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestPresetsTakeTheirPlacesInTheOrder(t *testing.T) {
	w := newWorld(t).user("limits = { max_iterations = 1, stall_after = 1 }").
		install("low", "limits = { max_iterations = 2, stall_after = 2 }").
		install("high", "limits = { max_iterations = 5, deadline = '5h' }").
		project("presets = ['low']\nlimits.max_iterations = 3")
	w.env = w.env.With("GOALHOST_LIMITS__DEADLINE", "4h").With("GOALHOST_LIMITS_TIMEOUT", "4m")
	got := w.load(config.Flags{Presets: []string{"high"}, Limits: goal.Limits{Timeout: goal.Duration(time.Minute)}}).Limits
	if want := (goal.Limits{MaxIterations: 5, StallAfter: 2, Deadline: goal.Duration(5 * time.Hour), Timeout: goal.Duration(time.Minute)}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAClashNamesBothPresets(t *testing.T) {
	both := config.Flags{Presets: []string{"a", "b"}}
	pair := func(a, b string) world { return newWorld(t).install("a", a).install("b", b) }
	pair("gates = [{name='t', run='x'}]", "gates = [{name='t', run='y'}]").refuses(both, `preset a and preset b both define the [[gates]] entry "t"`)
	pair("plugins.p.wasm = 'm.wasm'", "plugins.p.wasm = 'm.wasm'").refuses(both, `preset a and preset b both have a plugin named "p"`)
	pair("data.k.n = 1", "data.k.n = 2").refuses(both, "preset a sets data.k.n to 1 and preset b to 2")

	agreeing := pair("protect = ['a']\ngates = [{name='t', run='x'}]", "protect = ['b']\ngates = [{name='t', run='x'}]").load(both)
	if summary(agreeing.Gates) != "t, integrity" || !slices.Equal(agreeing.Protect, []string{"a", "b"}) {
		t.Errorf("got %+v", agreeing)
	}
	limits := pair("limits.max_iterations = 1", "limits.max_iterations = 2")
	limits.refuses(both, "preset a sets limits.max_iterations to 1 and preset b to 2")
	both.Limits.MaxIterations = 3
	if got := limits.load(both).Limits.MaxIterations; got != 3 {
		t.Errorf("the flag settled it as %d", got)
	}
}

func TestAParameterNamedWithItsPresetWins(t *testing.T) {
	const body = "params.n = { type = 'number', default = 1 }\ngates = [{ name = '%s', type = 'metric', with.min = '{{n}}' }]"
	c := newWorld(t).install("a", fmt.Sprintf(body, "a")).install("b", fmt.Sprintf(body, "b")).
		project("set.docs.page = 'unused'\nset.b.n = 9").
		load(config.Flags{Presets: []string{"a", "b"}, Set: []string{"a.n=0.5", "n=2"}})
	if got := string(c.Gates[0].With) + string(c.Gates[1].With); got != `{"min":0.5}{"min":2}` {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheUserSeatsTheJudge(t *testing.T) {
	w := newWorld(t)
	flags := config.Flags{Judge: true, Agent: "codex"}
	if got := string(w.load(flags).Gates[0].With); got != `{"provider":"codex"}` {
		t.Errorf("by default: %s", got)
	}
	w.user("judge.endpoint = 'http://localhost/v1'\n[[gates]]\nname = 'review'\ntype = 'judge'")
	if gates := w.load(flags).Gates; summary(gates) != "review, integrity" || string(gates[0].With) != `{"endpoint":"http://localhost/v1"}` {
		t.Errorf("with a [judge] table: %+v", gates)
	}
	w.install("b", "gates = [{ type = 'judge', with.key_env = 'X' }]").refuses(config.Flags{Presets: []string{"b"}}, "only from your own file")
	w.project("[[gates]]\nname = 'review'\nwith.endpoint = 'x'").refuses(flags, "only from your own file")
}

func TestNotifySurvivesAMistakeElsewhere(t *testing.T) {
	w := newWorld(t).user("notify = 'say done'\nlimit = 1")
	if command, err := config.Notify(w.env); command != "say done" || err != nil {
		t.Errorf("got %q, %v", command, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("presets = ['go']\n[set.go]\npackages = './a'\n[limits]\ndeadline = '4h'")
	f.Add("[[gates]]\nname = 'a'\nrun = 'x'\nneeds = ['integrity']\n[gates.with]\nd = 2020-01-01\n[gates.env]\nA = 1")
	f.Add("gates = [{ name = 'integrity', enabled = false }, { type = 'judge', nope = [[{}]] }]")
	w := newWorld(f)
	f.Fuzz(func(t *testing.T, source string) {
		w.t = t
		c, err := config.Load(w.project(source).root, w.env, config.Flags{})
		if err == nil && (c.Limits.Deadline <= 0 || c.Limits.Timeout <= 0 || c.Limits.StallAfter <= 0 || c.Limits.MaxIterations < 0 || c.Concurrency <= 0) {
			t.Errorf("unbounded: %+v", c)
		}
	})
}
