//go:build unix

package atomicfile

import (
	"io/fs"

	"github.com/google/renameio/v2"
)

// Write replaces the file at path. A file that is there keeps its mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	return renameio.WriteFile(path, data, mode)
}
