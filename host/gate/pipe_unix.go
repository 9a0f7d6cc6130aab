//go:build unix

package gate

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// pipe reads a command's output. It stays out of Go's poller, which would wake
// a thread at each write of a command that floods it.
type pipe struct {
	fd        int
	abandoned atomic.Bool
	// spare bounds the reading once abandoned, against a daemon that never stops printing.
	spare int
}

// newPipe returns the two ends of a pipe.
func newPipe() (*pipe, *os.File, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var fds [2]int
	if err := unix.Pipe(fds[:]); err != nil {
		return nil, nil, err
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return &pipe{fd: fds[0], spare: 1 << 20}, os.NewFile(uintptr(fds[1]), "output"), unix.SetNonblock(fds[0], true)
}

// abandon makes Read give what has been written, and wait for no more.
func (p *pipe) abandon() { p.abandoned.Store(true) }

func (p *pipe) Read(buf []byte) (int, error) {
	const patienceMS = 50
	for p.spare > 0 {
		abandoned := p.abandoned.Load()
		n, err := unix.Read(p.fd, buf)
		if n > 0 {
			if abandoned {
				p.spare -= n
			}
			return n, nil
		}
		if abandoned || !errors.Is(err, unix.EAGAIN) {
			break
		}
		_, _ = unix.Poll([]unix.PollFd{{Fd: int32(p.fd), Events: unix.POLLIN}}, patienceMS)
	}
	return 0, io.EOF
}

func (p *pipe) Close() error { return unix.Close(p.fd) }
