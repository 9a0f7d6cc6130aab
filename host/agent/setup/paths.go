package setup

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/checkout"
)

// filesIn lists a folder's entries that have a suffix, in order. A missing folder has none.
func filesIn(folder, suffix string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), suffix) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// upTo lists dir and its parents as far as root.
func upTo(dir, root string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); parent != dir && within(parent, root); dir, parent = parent, filepath.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
}

// within reports whether path is dir or is inside it, wherever their links lead.
func within(path, dir string) bool {
	_, inside := checkout.Within(realPath(dir), realPath(path))
	return inside && filepath.IsAbs(dir)
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
