package atomicfile

import (
	"bytes"
	"io/fs"

	"github.com/natefinch/atomic"
)

// Write replaces the file at path. Windows takes a file's rights from its folder, not from a mode.
func Write(path string, data []byte, _ fs.FileMode) error {
	return atomic.WriteFile(path, bytes.NewReader(data))
}
