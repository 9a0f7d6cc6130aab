//go:build unix

package projectfs

import "syscall"

// Without O_NONBLOCK, opening a FIFO waits for a writer for ever.
const openFlags = syscall.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOCTTY
