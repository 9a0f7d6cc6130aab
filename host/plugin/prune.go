package plugin

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/env"
)

const (
	// budget is what the pinned copies and their machine code may take up, in bytes, before any is removed.
	budget = 500 << 20
	// grace spares a copy whose goal may still be being armed.
	grace = time.Hour
)

// Prune removes the copies that no goal uses, oldest first, until the rest fit
// the budget. It calls inUse, for the digests to keep, only if they do not.
// What cannot be removed stays until the next time.
func Prune(dirs env.Dirs, now time.Time, inUse func() map[string]bool) {
	dir := filepath.Join(dirs.State, "plugins")
	entries, _ := os.ReadDir(dir)
	var copies []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size {
			copies = append(copies, info)
		}
	}
	excess := sizeOf(dir) - budget
	if excess <= 0 {
		return
	}
	slices.SortFunc(copies, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	keep := inUse()
	for _, pinned := range copies {
		if path := filepath.Join(dir, pinned.Name()); excess > 0 && !keep[pinned.Name()] && now.Sub(pinned.ModTime()) > grace {
			excess -= sizeOf(path)
			_ = os.RemoveAll(path)
		}
	}
}

func sizeOf(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
