//go:build unix

package atomicfile

import (
	"io/fs"
	"syscall"

	"github.com/google/renameio/v2"
)

// Write replaces the file at path. A file that is there keeps its mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	if mode&0o100 != 0 {
		// A child that was forked meanwhile would hold the program open, and it could not be started.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	return renameio.WriteFile(path, data, mode)
}
