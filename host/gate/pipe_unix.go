//go:build unix

package gate

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// pipe reads a command's output. Once its read deadline has passed it waits
// for no more, but still gives what had been written.
type pipe struct {
	file *os.File
	// spare bounds the reading after the deadline, against a daemon that never stops printing.
	spare int
}

func newPipe(file *os.File) io.Reader { return &pipe{file: file, spare: 1 << 20} }

func (p *pipe) Read(buf []byte) (int, error) {
	n, err := p.file.Read(buf)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	conn, err := p.file.SyscallConn()
	if err != nil {
		return 0, err
	}
	// The descriptor does not block, so an empty pipe gives an error.
	if conn.Control(func(fd uintptr) { n, err = syscall.Read(int(fd), buf) }) != nil || err != nil || n == 0 || p.spare <= 0 {
		return 0, io.EOF
	}
	p.spare -= n
	return n, nil
}
