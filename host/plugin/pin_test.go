package plugin

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

func TestAlteredCopyIsNotRun(t *testing.T) {
	for _, p := range []goal.Plugin{saying(t, `{"status":"fail"}`), rogue(t, goal.Process)} {
		dirs := env.Dirs{State: t.TempDir()}
		opts := options(t, pinned(t, dirs, p))
		opts.Dirs = dirs
		code, err := os.ReadFile(p.Source)
		must(t, err)
		must(t, os.WriteFile(pinnedPath(dirs, opts.Plugins["p"]), bytes.ReplaceAll(code, []byte("fail"), []byte("pass")), 0o700))
		_, err = open(t, opts).Call(t.Context(), "p/clock", gateRequest(nil))
		wantError(t, err, "its pinned copy is missing or was altered")

		pinned(t, dirs, p)
		summary(t, open(t, opts), "p/clock", nil)
	}
}

func TestCacheHeals(t *testing.T) {
	dirs := env.Dirs{State: t.TempDir()}
	opts := options(t, pinned(t, dirs, saying(t, `{"status":"pass","summary":"fine"}`)))
	opts.Dirs = dirs
	entries, _ := filepath.Glob(filepath.Join(compiledDir(dirs, opts.Plugins["p"]), "*", "*"))
	if len(entries) != 1 {
		t.Fatalf("pinning cached %v, want one entry", entries)
	}
	good, err := os.ReadFile(entries[0])
	must(t, err)
	overwrite := func(at int) []byte {
		damaged := bytes.Clone(good)
		copy(damaged[at:], bytes.Repeat([]byte{0x7f}, 200))
		return damaged
	}
	for name, damaged := range map[string][]byte{
		"empty": nil, "cut short": good[:len(good)/2], "header": overwrite(0), "offsets": overwrite(32), "code": overwrite(len(good) / 2),
	} {
		must(t, os.WriteFile(entries[0], damaged, 0o600))
		got := summary(t, open(t, opts), "p", nil)
		if healed, _ := os.ReadFile(entries[0]); got != "fine" || len(healed) == 0 || bytes.Equal(healed, damaged) {
			t.Errorf("%s: the module answered %q, and the entry has %d bytes", name, got, len(healed))
		}
	}

	before, err := os.Stat(entries[0])
	must(t, err)
	summary(t, open(t, opts), "p", nil)
	if after, _ := os.Stat(entries[0]); !after.ModTime().Equal(before.ModTime()) {
		t.Error("an intact entry was written again")
	}
}

func TestPinsArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dirs := env.Dirs{State: filepath.Join(t.TempDir(), "state")}
	pinned(t, dirs, saying(t, `{}`))
	pinned(t, dirs, rogue(t, goal.Process))
	must(t, filepath.Walk(dirs.State, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestConsentIsPerContentAndGrants(t *testing.T) {
	dirs, source := env.Dirs{State: t.TempDir()}, filepath.Join(t.TempDir(), "tool")
	for i, c := range []struct {
		content                string
		grants                 []string
		trusted, answer, asked bool
	}{
		{content: "one", asked: true},
		{content: "one", asked: true, answer: true},
		{content: "one"},
		{content: "one", grants: []string{"A", "B"}, asked: true, answer: true},
		{content: "one", grants: []string{"B", "A"}},
		{content: "two", trusted: true},
		{content: "two", asked: true},
	} {
		must(t, os.WriteFile(source, []byte(c.content), 0o600))
		asked := false
		_, err := Pin(t.Context(), dirs, map[string]goal.Plugin{"p": {Runtime: goal.Process, Source: source, Env: c.grants, Trusted: c.trusted}},
			func(context.Context, string) error {
				if asked = true; !c.answer {
					return errors.New("no")
				}
				return nil
			})
		if asked != c.asked || (err != nil) != (c.asked && !c.answer) {
			t.Errorf("step %d: asked %v, error %v", i, asked, err)
		}
	}
}

func TestPinRefuses(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"script": "#!/bin/sh", "library": wasmHeader, "cut": wasmHeader + "\x01\x7f", "huge": ""})
	must(t, os.Truncate(filepath.Join(dir, "huge"), maxSize+1))
	for name, want := range map[string]string{
		"missing": "does not exist; build it", ".": "not a regular file", "huge": "over the limit of 256 MiB",
		"script": "not a usable WASM module", "library": "exports no _start", "cut": "cut short",
	} {
		dirs := env.Dirs{State: t.TempDir()}
		_, err := Pin(t.Context(), dirs, map[string]goal.Plugin{"p": {Runtime: goal.WASM, Source: filepath.Join(dir, name)}}, agree)
		wantError(t, err, want)
	}
}

func TestPruneRemovesTheOldestUnusedCopiesOverBudget(t *testing.T) {
	dirs, now := env.Dirs{State: t.TempDir()}, time.Now()
	var copies []goal.Plugin
	for i := range 4 {
		p := goal.Plugin{Digest: digest([]byte{byte(i)})}
		must(t, writePrivate(pinnedPath(dirs, p), nil, 0o600))
		must(t, os.Truncate(pinnedPath(dirs, p), budget*2/7))
		must(t, os.Chtimes(pinnedDir(dirs, p), now, now.Add(time.Duration(i)*time.Second)))
		copies = append(copies, p)
	}
	left := func(at time.Time) (indexes []int) {
		Prune(dirs, at, func() map[string]bool { return map[string]bool{copies[0].Digest: true} })
		for i, p := range copies {
			if _, err := os.Stat(pinnedDir(dirs, p)); err == nil {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	if fresh, later := left(now), left(now.Add(2*grace)); len(fresh) != 4 || !slices.Equal(later, []int{0, 2, 3}) {
		t.Errorf("left %v at first and %v later", fresh, later)
	}
}

// On another processor wazero looks for an entry of another name, and would compile the outline's traps.
func TestCacheOfAnotherMachineIsMadeAnew(t *testing.T) {
	dirs := env.Dirs{State: t.TempDir()}
	opts := options(t, pinned(t, dirs, saying(t, `{"status":"pass","summary":"fine"}`)))
	opts.Dirs = dirs
	dir := compiledDir(dirs, opts.Plugins["p"])
	entry, _ := onlyEntry(dir)
	must(t, os.Rename(entry, entry+"-other"))
	if got := summary(t, open(t, opts), "p", nil); got != "fine" {
		t.Errorf("the module answered %q", got)
	}
	if healed, _ := onlyEntry(dir); healed != entry {
		t.Errorf("the cache holds %q, want %q", healed, entry)
	}
}
