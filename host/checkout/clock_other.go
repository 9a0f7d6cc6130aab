//go:build !linux && !darwin

package checkout

import (
	"io/fs"
	"time"
)

// fileClock returns the earliest time that a file written from now on can
// carry. Windows stamps files from a clock that ticks every 16 ms.
func fileClock() int64 { return time.Now().Add(-16 * time.Millisecond).UnixNano() }

// changeTime is when the file was last written.
func changeTime(info fs.FileInfo) int64 { return info.ModTime().UnixNano() }
