//go:build unix

package plugin

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/goalhost/goalhost/host/goal"
)

func TestModuleSeesOnlyTheProject(t *testing.T) {
	outside := t.TempDir()
	opts := options(t, rogue(t, goal.WASM))
	opts.Root = filepath.Join(outside, "project")
	writeFiles(t, outside, map[string]string{"secret": "hunter2", "project/src/a.txt": "inside"})
	for link, to := range map[string]string{
		"alias": "src/a.txt", "relative": "../secret", "absolute": filepath.Join(outside, "secret"), "up": "..", "loop": "loop", "device": os.DevNull,
	} {
		must(t, os.Symlink(to, filepath.Join(opts.Root, link)))
	}
	must(t, syscall.Mkfifo(filepath.Join(opts.Root, "fifo"), 0o600))
	h := open(t, opts)
	for path, want := range map[string]string{
		"/project/src/a.txt": "inside", "/project/alias": "inside",
		"/project/relative": "refused", "/project/absolute": "refused", "/project/up/secret": "refused",
		"/project/../secret": "refused", "/project/src/../../secret": "refused", filepath.Join(outside, "secret"): "refused",
		"/project/loop": "refused", "/project/device": "refused", "/project/fifo": "refused",
	} {
		if got := summary(t, h, "p/open", with{"path": path}); got != want {
			t.Errorf("opening %s gave %q, want %q", path, got, want)
		}
	}
}

// A C library passes on the dots that Go would resolve.
func TestDotsStayInsideTheProject(t *testing.T) {
	outside := t.TempDir()
	opts := options(t, cModule(t, `int main(void) {
		int out = fopen("/project/../secret", "r") || fopen("/project/src/../../secret", "r");
		printf("{\"status\":\"pass\",\"summary\":\"%d %d\"}", !!fopen("/project/src/../src/a.txt", "r"), out);
	}`))
	opts.Root = filepath.Join(outside, "project")
	writeFiles(t, outside, map[string]string{"secret": "hunter2", "project/src/a.txt": "inside"})
	if got := summary(t, open(t, opts), "p", nil); got != "1 0" {
		t.Errorf("opened inside, outside: %s", got)
	}
}

func TestModuleChangesNothing(t *testing.T) {
	const wasiCreateAndTruncate = 0o100 | 0o1000
	opts := options(t, rogue(t, goal.WASM))
	writeFiles(t, opts.Root, map[string]string{"a.txt": "kept"})
	h := open(t, opts)
	summary(t, h, "p/open", with{"path": "/project/a.txt", "flag": wasiCreateAndTruncate})
	summary(t, h, "p/open", with{"path": "/project/b.txt", "flag": wasiCreateAndTruncate})
	if got := summary(t, h, "p/vandal", with{"path": "/project/a.txt"}); got != "-1" {
		t.Errorf("write number %s succeeded", got)
	}
	entries, _ := os.ReadDir(opts.Root)
	if content, _ := os.ReadFile(filepath.Join(opts.Root, "a.txt")); string(content) != "kept" || len(entries) != 1 {
		t.Errorf("the project holds %v, and a.txt %q", entries, content)
	}
}

func TestOpenFilesAreCapped(t *testing.T) {
	opts := options(t, cModule(t, `int main(void) {
		int closed = 0, kept = 0;
		for (FILE *f; closed < 2000 && (f = fopen("/project/a.txt", "r")); closed++) fclose(f);
		while (kept < 2000 && fopen("/project/a.txt", "r")) kept++;
		printf("{\"status\":\"pass\",\"summary\":\"%d %d\"}", closed, kept);
	}`))
	writeFiles(t, opts.Root, map[string]string{"a.txt": ""})
	// The project's folder is open too.
	if got, want := summary(t, open(t, opts), "p", nil), fmt.Sprint(2000, maxOpenFiles-1); got != want {
		t.Errorf("files opened and closed, and kept open: %s, want %s", got, want)
	}
}
