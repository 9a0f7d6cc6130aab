package checkout

import (
	"io/fs"
	"syscall"
	"time"
)

// fileClock returns the earliest time that a file written from now on can carry.
func fileClock() int64 { return time.Now().UnixNano() }

// changeTime is when the file was last written or moved; no tool can set it back.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctimespec.Nano() }
