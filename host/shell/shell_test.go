//go:build unix

package shell

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/env"
)

func eachShell(t *testing.T, test func(t *testing.T, run func(script string) Outcome)) {
	for _, name := range []string{"bash", "zsh", "dash"} {
		t.Run(name, func(t *testing.T) {
			path, err := exec.LookPath(name)
			if err != nil {
				t.Skip(name, "is not installed")
			}
			dir := t.TempDir()
			environ := env.Env{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
			test(t, func(script string) Outcome {
				cmd := Command(path, script)
				cmd.Dir, cmd.Env = dir, environ
				out, _ := cmd.CombinedOutput()
				return Outcome{path, script, environ, cmd.ProcessState.ExitCode(), string(out)}
			})
		})
	}
}

var pipelines = []struct {
	script string
	code   int
	output string
}{
	{`false | tail -5`, 1, ""},
	{`false|cat`, 1, ""},
	{`echo a | tail -5 # a comment`, 0, "a\n"},
	{`(echo a; exit 3) 2>&1 | tee log | head -1 | /bin/cat`, 3, "a\n"},
	{`true && false | tail && echo reached`, 1, ""},
	{`false | tail || echo handled`, 0, "handled\n"},
	{`(cd . && false | head)`, 1, ""},
	{`(false | cat) | (tail)`, 1, ""},
	{`{ false | \tail; }`, 1, ""},
	{`f() { false | "tail"; }; f`, 1, ""},
	{`if false | tail; then echo no; else echo yes; fi`, 0, "yes\n"},
	{`! false | tail`, 0, ""},
	{`! true | cat | tail`, 1, ""},
	{`out=$(false | tail)`, 1, ""},
	{`echo "$(false | tail)a | tail"`, 0, "a | tail\n"},
	{`false | tail; true`, 0, ""},
	{`false | tail; exit $?`, 1, ""},
	{`false | tail; exit`, 1, ""},
	{`set -e; false | tail; echo reached`, 1, ""},
	{`(set -e; false; echo reached) | tail`, 1, ""},
	{`>log false | 2>&1 tail >log`, 1, ""},
	{`A=1 false | B=2 env C=3 tail`, 1, ""},
	{"false |\n  tail \\\n -1\n", 1, ""},
	{"grep é <<EOF | tail\né\nEOF\n", 0, "é\n"},
	{"grep x <<EOF | tail\né\nEOF\n", 1, ""},
	{`exec 9>nine; echo a | tee /dev/fd/9 | cat && cat nine`, 0, "a\na\n"},
	{`true | tee missing/log 2>/dev/null`, 1, ""},
	{`grep TODO /dev/null | wc -l | grep -q 0`, 0, ""},
	{`false | true | tail`, 0, ""},
	{`seq 100000 | head -1`, 0, "1\n"},
	{`seq 100000 | tee log | head -1`, 0, "1\n"},
	{`(seq 100000; exit 1) | head -1`, 1, "1\n"},
	{`yes | tr y n | head -1`, 0, "n\n"},
	{`yes | false | head -1`, 1, ""},
	{`while :; do echo a; done 2>/dev/null | head -1; exit 4`, 4, "a\n"},
}

func TestViewersHideNoFailure(t *testing.T) {
	eachShell(t, func(t *testing.T, run func(string) Outcome) {
		for _, test := range pipelines {
			if got := run(test.script); got.ExitCode != test.code || got.Output != test.output {
				t.Errorf("%s\ngave %d and %q, want %d and %q", test.script, got.ExitCode, got.Output, test.code, test.output)
			}
		}
	})
}

func TestNotRun(t *testing.T) {
	eachShell(t, func(t *testing.T, run func(string) Outcome) {
		for script, want := range map[string]string{
			`no-such-tool test`:                          "no-such-tool is not on",
			`no-such-tool 2>/dev/null`:                   "no-such-tool is not on",
			`no-such-tool | tail`:                        "no-such-tool is not on",
			`! no-such-tool TODO`:                        "no-such-tool is not on",
			`no-such-tool TODO | wc -l | grep -q 0`:      "no-such-tool is not on",
			`env A=1 no-such-tool`:                       "no-such-tool",
			`./missing.sh`:                               "missing.sh",
			`echo no-such-tool >inner.sh; sh inner.sh`:   "no-such-tool",
			`touch plain.sh; ./plain.sh`:                 "plain.sh",
			`if true; then`:                              "error",
			`no-such-tool || true`:                       "",
			`echo 'sh: 1: user: not found'; exit 1`:      "",
			`echo 'user not found'; exit 127`:            "",
			`if false; then no-such-tool; fi; false`:     "",
			`command -v no-such-tool >/dev/null; exit 1`: "",
		} {
			outcome := run(script)
			if cause, _ := outcome.NotRun(); !strings.Contains(cause, want) || want == "" && cause != "" {
				t.Errorf("%s\nprinted %q: the cause is %q, want %q", script, outcome.Output, cause, want)
			}
		}
	})
}

func TestPrograms(t *testing.T) {
	got := Programs(`f() { make; }; cd x && A=1 go test $(git ls-files) | tail; f; timeout 5 "./run me"; $CC; [ -f a ]; command -v jq; go vet`)
	if want := []string{"make", "go", "git", "tail", "timeout", "./run me"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDefault(t *testing.T) {
	for _, own := range []string{"/bin/sh", "/usr/bin/fish", "/gone/zsh", ""} {
		if got := Default(env.Env{"SHELL=" + own}); got != "/bin/sh" {
			t.Errorf("with SHELL=%s and no bash, got %s", own, got)
		}
	}
}

func FuzzExposeFailures(f *testing.F) {
	for _, test := range pipelines {
		f.Add(test.script)
	}
	f.Add("() anonymous")
	f.Fuzz(func(t *testing.T, script string) {
		Programs(script)
		rest := exposeFailures([]string{"bash", "zsh"}[len(script)%2], script)
		for i := range len(script) {
			at := strings.IndexByte(rest, script[i])
			if at < 0 {
				t.Fatalf("the rewriting of %q loses some of it", script)
			}
			rest = rest[at+1:]
		}
	})
}
