package transcript

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// tailSize is how much of either end of a transcript is read to see where it stands.
const tailSize = 512 << 10

// lastLines yields the lines of a transcript's tail, the last first.
func lastLines(transcript string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		data, _, _ := readLines(transcript, 0, tailSize)
		for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
			if !yield(gjson.ParseBytes(line)) {
				return
			}
		}
	}
}

// readLines returns the whole lines after an offset, or in the last limit bytes, and where they end.
func readLines(path string, offset, limit int64) ([]byte, int64, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, offset, nil
	}
	if err != nil || info.Size() <= offset {
		return nil, offset, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, offset, err
	}
	defer file.Close()

	start := max(offset, info.Size()-limit)
	data := make([]byte, info.Size()-start)
	n, err := file.ReadAt(data, start)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, offset, err
	}
	data = data[:bytes.LastIndexByte(data[:n], '\n')+1]
	end := start + int64(len(data))
	if start > offset {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return data, end, nil
}

func firstTime(lines []byte) time.Time {
	for line := range bytes.Lines(lines) {
		if at := timeOf(gjson.ParseBytes(line)); !at.IsZero() {
			return at
		}
	}
	return time.Time{}
}

func timeOf(line gjson.Result) time.Time {
	at, _ := time.Parse(time.RFC3339, cmp.Or(line.Get("timestamp").Str, line.Get("startTime").Str))
	return at
}
