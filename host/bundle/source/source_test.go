package source

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestASourceReadsBackFromALockFile(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, "sub", "go"), 0o700); err != nil {
		t.Fatal(err)
	}
	for written, want := range map[string]string{
		"go":                                    "builtin:go",
		"./go":                                  "./sub/go",
		"go#v1":                                 "git+./sub/go#v1",
		"https://example.com/a.TGZ?v=1":         "https://example.com/a.TGZ?v=1",
		"https://example.com/a.git#v1.2:tools/": "git+https://example.com/a.git#v1.2:tools",
		"https://example.com/a#:tools":          "git+https://example.com/a#:tools",
		"git@example.com:acme/a.git#main":       "git+git@example.com:acme/a.git#main",
		"work:acme/a.git":                       "git+work:acme/a.git",
		"work:acme/a#v1":                        "git+work:acme/a#v1",
		"localhost:5000/a:1":                    "oci://localhost:5000/a:1",
		"ssh://git@example.com/a":               "git+ssh://git@example.com/a",
		"example.com/acme/a:1":                  "oci://example.com/acme/a:1",
	} {
		s, err := Parse(written, filepath.Join(root, "sub"))
		if err != nil || s.From(root) != want {
			t.Errorf("%s is pinned as %s, %v; want %s", written, s.From(root), err, want)
		}
		if again, err := Parse(want, root); err != nil || again != s {
			t.Errorf("%s reads back as %+v, %v; want %+v", want, again, err, s)
		}
		if again, err := Parse(s.String(), t.TempDir()); err != nil || again.address != s.address {
			t.Errorf("%s, as the user's lock holds it, reads back as %+v, %v", s, again, err)
		}
	}
}

func TestUnsafeSourcesAreRefused(t *testing.T) {
	for written, want := range map[string]string{
		"http://example.com/a.tar.gz":              "use https://",
		"git://example.com/a":                      "use https://",
		"ext://sh":                                 "use https://",
		"https://token@example.com/a.git":          "holds credentials",
		"me:secret@example.com/a.git#main":         "holds credentials",
		"git+me:secret@example.com:a.git":          "holds credentials",
		"oci://me:secret@example.com/a:1":          "with no credentials",
		"https://example.com/a#--upload-pack=sh":   "is not a ref",
		"https://example.com/a#main:../../outside": "is not a ref",
		"": "there is no bundle",
	} {
		if _, err := Parse(written, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", written, err, want)
		}
	}
}

func TestALongTransferShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shown strings.Builder
		var loggedIn atomic.Bool
		m := startMeter(&shown, "Fetching x", loggedIn.Load)
		time.Sleep(progressEvery + time.Millisecond)
		loggedIn.Store(true)
		m.total.Store(4 << 20)
		for range 2 {
			_, _ = io.WriteString(m, strings.Repeat("x", 1<<20))
			time.Sleep(progressEvery + time.Millisecond)
		}
		m.stop()
		if want := "Fetching x: 1.0 of 4.0 MiB, 4s\nFetching x: 2.0 of 4.0 MiB, 6s\n"; shown.String() != want {
			t.Errorf("got %q", shown.String())
		}
	})
}
