package scratch

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/gofrs/flock"
)

// Binary returns the path of goalhost as built from this checkout, building it
// on the first call. It stays in dist/scratch, which git ignores, so that a
// later process links it again only if the source has changed.
func Binary() (string, error) { return buildOnce() }

// Checkout returns the root of goalhost's source, which holds the current folder.
func Checkout() (string, error) {
	tools, err := findToolchain()
	return filepath.Dir(tools.GOMOD), err
}

// toolchain is what `go env` says.
type toolchain struct {
	GOROOT, GOCACHE, GOMODCACHE, GOMOD string
	// Cgo is part of the build cache's keys.
	Cgo string `json:"CGO_ENABLED"`
}

var findToolchain = sync.OnceValues(func() (toolchain, error) {
	var tools toolchain
	output, err := exec.Command("go", "env", "-json", "GOROOT", "GOCACHE", "GOMODCACHE", "GOMOD", "CGO_ENABLED").Output()
	if err != nil {
		return tools, fmt.Errorf("go env: %w; put Go on PATH", err)
	}
	return tools, json.Unmarshal(output, &tools)
})

var buildOnce = sync.OnceValues(func() (string, error) {
	root, err := Checkout()
	if err != nil {
		return "", err
	}
	if err := noteSources(root); err != nil {
		return "", err
	}
	binary := filepath.Join(root, "dist", "scratch", "goalhost")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	return binary, build(root, binary)
})

// build holds a lock, because `go test` runs several packages at once.
func build(root, binary string) error {
	if err := os.MkdirAll(filepath.Dir(binary), 0o755); err != nil {
		return err
	}
	lock := flock.New(binary + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "./cmd/goalhost")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building goalhost: %w\n%s", err, output)
	}
	return nil
}

// noteSources reads the binary's source folders. `go test` watches what a test
// reads, and would otherwise replay a cached result for a changed binary.
func noteSources(root string) error {
	visit := func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Base(path) == "node_modules" {
			return fs.SkipDir
		}
		return nil
	}
	for _, folder := range []string{"cmd", "host", "plugins", "policies", "sdk"} {
		if err := filepath.WalkDir(filepath.Join(root, folder), visit); err != nil {
			return err
		}
	}
	return nil
}
