// Package text reads people's files, and makes any text safe to show.
package text

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile returns a text file as UTF-8 with LF line ends, whatever byte order
// mark its editor wrote. A file of more than limit bytes is refused unread.
func ReadFile(path string, limit int64) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file; name a text file", path)
	}
	if info.Size() > limit {
		return "", fmt.Errorf("%s has %d bytes and the limit is %d; make it smaller", path, info.Size(), limit)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// Decode is [ReadFile] for bytes already read.
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n"), err
}

// ReadAll reads r to its end, and refuses more than limit bytes of what it names.
func ReadAll(r io.Reader, what string, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d bytes; make it smaller", what, limit)
	}
	return data, err
}
