// Package project reads the project's files for the gate types, through
// [sdk.Request.Project] only, so that they work as WASM too.
package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/goalhost/goalhost/sdk"
)

// MaxFile is the size of the largest text that is read.
const MaxFile = 32 << 20

// ErrBinary is the error of a file that holds no text.
var ErrBinary = errors.New("it is not text; name a text file")

// CheckPath refuses a path or glob in a config that cannot name anything in the project.
func CheckPath(key, name string) error {
	if name == "" || path.IsAbs(name) || strings.HasPrefix(name, "~") || strings.Contains(name, `:\`) {
		return fmt.Errorf("`%s` has %q; give a path relative to the gate's folder, with forward slashes", key, name)
	}
	return nil
}

// Path returns where a path or glob that is relative to the gate's folder lies in the project.
func Path(req *sdk.Request, name string) (string, error) {
	joined := path.Join(req.Cwd, name)
	if !fs.ValidPath(joined) {
		return "", fmt.Errorf("%s is outside the project; name a path inside it", name)
	}
	return joined, nil
}

// ReadText is [Read] with LF line ends.
func ReadText(project fs.FS, name string) ([]byte, error) {
	data, err := Read(project, name)
	return WithLF(data), err
}

// WithLF returns text with each CRLF as LF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// Read returns a text file as UTF-8, whatever byte order mark it has.
func Read(project fs.FS, name string) ([]byte, error) {
	data, err := read(project, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return data, nil
}

func read(project fs.FS, name string) ([]byte, error) {
	// The system's own words are left out, since they differ under WASI.
	errUnreadable := errors.New("it is not a readable file inside the project; check its permissions")
	file, err := project.Open(name)
	if err != nil {
		return nil, errUnreadable
	}
	defer file.Close()
	const usual, sample = 8 << 10, 512
	var buf bytes.Buffer
	buf.Grow(usual + bytes.MinRead)
	n, err := buf.ReadFrom(io.LimitReader(file, usual))
	marked := hasByteOrderMark(buf.Bytes())
	if !marked && bytes.IndexByte(buf.Bytes()[:min(n, sample)], 0) >= 0 {
		return nil, ErrBinary
	}
	if n == usual {
		_, err = buf.ReadFrom(io.LimitReader(file, MaxFile))
	}
	switch {
	case err != nil:
		return nil, errUnreadable
	case buf.Len() > MaxFile:
		return nil, fmt.Errorf("it is over the limit of %d MiB; make it smaller, or leave it out", MaxFile>>20)
	case marked:
		data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), buf.Bytes())
		return data, err
	}
	return buf.Bytes(), nil
}

func hasByteOrderMark(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")) || bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
}

// WrittenBy reports whether a file was last changed while the command ran.
func WrittenBy(run *sdk.Run, file fs.FileInfo) bool {
	// Files are stamped by a clock that lags by up to a tick, or on some file systems by seconds.
	const tick, coarse = 10 * time.Millisecond, 2 * time.Second
	written, lag := file.ModTime(), tick
	if written.Nanosecond() == 0 {
		lag = coarse
	}
	ended := run.StartedAt.Add(time.Duration(run.DurationMS) * time.Millisecond)
	return !written.Before(run.StartedAt.Add(-lag)) && !written.After(ended.Add(coarse))
}
