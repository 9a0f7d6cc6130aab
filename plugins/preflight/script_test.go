package preflight

import "testing"

func holds(t *testing.T, property func(script) bool, want bool, commands ...string) {
	t.Helper()
	for _, command := range commands {
		parsed, err := parseScript(command)
		if err != nil || property(parsed) != want {
			t.Errorf("%s: want %v (%v)", command, want, err)
		}
	}
}

func TestCannotFail(t *testing.T) {
	holds(t, script.cannotFail, true,
		"true", ":", "/bin/true", "exit 0", "echo done", "# nothing", "! false", "test passes",
		"make || true", "make || :", "make || exit 0", "make; true", "make; echo $?", "make\nexit 0", "make &",
		"(make || true)", "make && echo ok || echo failed", "make | wc -l", "echo x | tail -1", "sh -c 'make || true'",
		"if make; then echo ok; fi", "set -e; make || true", "cd x && make || true")
	holds(t, script.cannotFail, false,
		"false", "exit 1", "make", "! true", "test -f x", `test "$X"`, "sleep 5", "make | tail -5", "make && echo ok",
		"make || exit 1; echo ok", "make || { echo no; exit 1; }", "rm x || true; make", "(rm x || true) && make",
		"set -e; make; echo ok", "set -o pipefail; make | wc -l", "make; exit $?", "make; exit", "exec make; true",
		"grep -r TODO . | wc -l | grep -qx 0", "if make; then true; else false; fi", "x=$(make)", "./true", `sh -c "$CHECK"`,
		"make | sort -c")
}

func TestOnlyChecksExistence(t *testing.T) {
	holds(t, script.onlyChecksExistence, true, "test -f x", "[ -e x ] && [ -d y ]", "[[ -f x ]]", "ls x")
	holds(t, script.onlyChecksExistence, false, "test -f x && grep y x", "! test -f x", "test ! -f x", "[ a = b ]", "[[ -f x && a == b ]]", "false")
}
