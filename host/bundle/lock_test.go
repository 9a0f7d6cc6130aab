package bundle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const lockFixture = "testdata/v1.lock"

func TestALockOfVersion1IsReadAndWrittenBackTheSame(t *testing.T) {
	lock, err := ReadLock(lockFixture)
	if err != nil {
		t.Fatal(err)
	}
	if pin, _ := lock.Find("acme"); len(pin.Commit) != 40 || pin.Key == "" || pin.Grants.Commands[0] != "make {{target}}" {
		t.Errorf("got %+v", pin)
	}
	path := filepath.Join(t.TempDir(), "bundles.lock")
	if err := lock.Write(path); err != nil {
		t.Fatal(err)
	}
	if got, want := readFile(t, path), readFile(t, lockFixture); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLockMistakes(t *testing.T) {
	good := readFile(t, lockFixture)
	for content, want := range map[string]string{
		"": "has no format version",
		strings.Replace(good, "version = 1\n", "version = 2\nnovel = 1\n", 1): "has format version 2 and this goalhost reads 1; upgrade",
		strings.Replace(good, "sha256:", "../", 1):                            "is not a SHA-256 digest",
		strings.Replace(good, "commit = '", "commit = '--", 1):                "is not a commit",
		strings.Replace(good, "name = 'go'", "name = 'acme'", 1):              `"acme" is pinned twice`,
		good + "[[bundles]]\nname = 'x'":                                      "lacks its name, source or digest",
		"<<<<<<< HEAD\n" + good:                                               ":1: not valid TOML",
	} {
		path := filepath.Join(t.TempDir(), "bundles.lock")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadLock(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
