package bundle

import (
	"io/fs"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/plugins/bundles"
)

const heading = "name = 'a'\nversion = '1.0.0'\ndescription = 'd'\n"

func running(command string) string {
	return heading + "grants.commands = true\nparams.p = {}\n[[gates]]\nname = 'g'\nrun = '''" + command + " '''"
}

func TestManifestMistakes(t *testing.T) {
	for source, want := range map[string]string{
		"name = 'a'":                                    "has no version",
		"name = 'A b'":                                  "is not a valid name",
		"version = 'one'":                               "is not a version",
		"format = 2\nnovel = 1":                         "has format 2 and this goalhost reads 1; upgrade",
		"min_goalhost = '99.0.0'\nnovel = 1":            "needs goalhost 99.0.0",
		heading + "notify = 'x'":                        `:4: unknown key "notify"`,
		heading + "judge.endpoint = 'x'":                `unknown key "judge"`,
		heading + "plugins.p.wasm = '../p.wasm'":        "is not a path inside the bundle",
		heading + "plugins.p.exec.linux = 'p'":          "is not a platform",
		heading + "plugins.p = {wasm='p', env=['K']}":   "reads K, which the bundle does not ask for",
		heading + "gates = [{name='g', run='x'}]":       "add commands = true",
		heading + "gates = [{type='integrity'}]":        "cannot adjust, replace or switch off",
		heading + "gates = [{name='g', enabled=false}]": "cannot adjust, replace or switch off",
		heading + "gates = [{type='g', needs=['h']}]":   `it needs "h"`,
		heading + "gates = [{type='g'}, {type='g'}]":    "an earlier entry has this name",
		heading + "gates = [{type='g', when='p'}]":      "`when` names no parameter",
		heading + "params.p = {}":                       `nothing uses the parameter "p"`,
		heading + "params.p.type = 'int'":               "unknown type",

		heading + "params.p = {type='number', default='x'}":                    "is not a number",
		heading + "params.p.detect = [{file='{{p}}'}]":                         "which is itself detected",
		strings.Replace(running("x {{p}}"), "p = {}", "p.type = 'command'", 1): "make it the whole of `run`",
	} {
		if _, err := ParseManifest(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", source, err, want)
		}
	}
}

func TestAParameterIsRefusedWhereQuotingWouldNotProtectIt(t *testing.T) {
	for _, command := range []string{
		`echo "{{p}}"`, `echo 'a {{p}}'`, "echo `echo {{p}}`", `echo \{{p}}`, "echo # {{p}}", "cat <<E\n{{p}}\nE\n",
		`echo {{p}} "{{p}}"`, `echo ${x:-{{p}}}`, `echo $(({{p}}))`, `echo $'{{p}}'`, `echo ${{p}}`, "cat <<E\n$(echo {{p}})\nE\n",
	} {
		if _, err := ParseManifest(running(command)); err == nil {
			t.Errorf("%s was accepted", command)
		}
	}
}

func TestAParameterStaysTextInARealShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	manifest, err := ParseManifest(running(`printf %s. '<'{{p}}'>' {{p}} '{{.Other}}'`))
	if err != nil {
		t.Fatal(err)
	}
	pieces := []string{"'", `"`, `\`, "$(echo no)", "`echo no`", "$HOME", " ", "\n", ";", "*", "~", "#", "{{p}}", "{a,b}", "é", "a"}
	rapid.Check(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "pieces"), "")
		preset, err := (&Bundle{Manifest: manifest}).Preset(fstest.MapFS{}, map[string]string{"p": value})
		if err != nil {
			t.Fatal(err)
		}
		command := preset.Values["gates"].([]any)[0].(strict.Table)["run"].(string)
		if output, err := exec.Command("sh", "-c", command).Output(); err != nil || string(output) != "<"+value+">."+value+".{{.Other}}." {
			t.Fatalf("%s printed %q, %v", command, output, err)
		}
	})
}

func TestConsentCoversAllThatDecidesWhatACommandDoes(t *testing.T) {
	grantsOf := func(source string) Grants {
		manifest, err := ParseManifest(source)
		if err != nil {
			t.Fatal(err)
		}
		return (&Bundle{Manifest: manifest}).Grants()
	}
	const base = heading + "grants.commands = true\nparams.p.default = 'make test'\n[[gates]]\nname = 'g'\nrun = '{{p}}'\n"
	for _, changed := range []string{
		base + "cwd = 'sub'",
		base + "env.LD_PRELOAD = 'x'",
		base + "[[preflight]]\nname = 'c'\nrun = 'x'",
		strings.Replace(base, "make test", "make clean", 1),
		strings.Replace(base, "params.p", "params.p.type = 'command'\nparams.p", 1),
		strings.Replace(base, "params.p", "params.p.detect = [{ file = 'a', value = 'b' }]\nparams.p", 1),
	} {
		if grantsOf(changed).Without(grantsOf(base)).Empty() {
			t.Errorf("this asks for nothing new:\n%s", changed)
		}
	}
	if asked := grantsOf(base + "timeout = '1m'").Without(grantsOf(base)); !asked.Empty() {
		t.Errorf("a time-out asks for %v", asked)
	}
}

func FuzzManifest(f *testing.F) {
	for _, name := range BuiltInNames() {
		source, err := fs.ReadFile(bundles.FS, name+"/"+ManifestFile)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	f.Add(running("x {{p}}"))
	f.Fuzz(func(t *testing.T, source string) {
		manifest, err := ParseManifest(source)
		if err != nil {
			return
		}
		b := &Bundle{Manifest: manifest}
		preset, err := b.Preset(fstest.MapFS{"go.mod": {}, "package.json": {Data: []byte(`{"scripts":1}`)}}, nil)
		if err != nil {
			return
		}
		for _, gate := range preset.Values["gates"].([]any) {
			if gate.(strict.Table)["run"] != "" && (len(b.Grants().Commands) == 0 || !b.Asks.Commands) {
				t.Errorf("it runs %q without a grant", gate.(strict.Table)["run"])
			}
		}
	})
}
