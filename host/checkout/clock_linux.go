package checkout

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

// fileClock returns the earliest time that a file written from now on can
// carry. Linux stamps files from a clock that lags by up to a timer tick.
func fileClock() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // zero trusts no stamp
	return now.Nano()
}

// changeTime is when the file was last written or moved; no tool can set it back.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }
