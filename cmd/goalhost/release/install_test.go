//go:build unix

package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/scratch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// releaseFolder holds what .ci/release built. These tests are slow, so they run only where it was run.
func releaseFolder(t *testing.T) string {
	folder := os.Getenv("GOALHOST_TEST_RELEASE")
	if folder == "" {
		t.Skip("run .ci/release, and set GOALHOST_TEST_RELEASE to the absolute path of dist/release")
	}
	return folder
}

// doMainJob takes a goal from red to met with the given binary, through the
// command that it registers, and replaces the binary half way as an upgrade does.
func doMainJob(t *testing.T, binary string) {
	s, err := scratch.New(t.TempDir())
	must(t, err)
	upgrade := s.Binary
	s.Binary, s.Env = binary, s.Env.With("PATH", filepath.Dir(binary)+":/usr/bin:/bin")
	run := func(name string, args ...string) string {
		t.Helper()
		output, err := s.Run(name, args...)
		must(t, err)
		return output
	}
	run("goalhost", "install")
	run("goalhost", "arm", "Write the notes", "--verify", "grep -q done notes", "--session", "s")
	registered := gjson.Get(run("cat", s.Home+"/.claude/settings.json"), "hooks.Stop.0.hooks.0.command").Str
	stop := func(want string) {
		t.Helper()
		if reply := run("sh", "-c", `echo '{"session_id":"s"}' | `+registered); !strings.Contains(reply, want) {
			t.Fatalf("%s answered %q, want %q", registered, reply, want)
		}
	}
	stop(`"block"`)
	run("sh", "-c", `cp "$0" "$1.new" && mv "$1.new" "$1"`, upgrade, binary)
	stop(`"block"`)
	must(t, s.Write("notes", "done\n"))
	stop("is met after 3 turns")
}

func TestTheBinaryOfAnArchiveDoesTheMainJob(t *testing.T) {
	archives, _ := filepath.Glob(filepath.Join(releaseFolder(t), "*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	if len(archives) != 1 {
		t.Fatalf("found the archives %v, want one for this machine", archives)
	}
	dir := t.TempDir()
	must(t, exec.Command("tar", "-xzf", archives[0], "-C", dir, "--strip-components=1").Run())
	doMainJob(t, filepath.Join(dir, "goalhost"))
}

func TestABinaryInstalledFromACloneOutlivesTheClone(t *testing.T) {
	releaseFolder(t)
	source, err := scratch.Checkout()
	must(t, err)
	dir := t.TempDir()
	install := exec.Command("sh", "-ec", `git clone -q "file://$0" clone; (cd clone; GOBIN=$1 go install ./cmd/goalhost); rm -rf clone`, source, dir)
	install.Dir = dir
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	doMainJob(t, filepath.Join(dir, "goalhost"))
}
