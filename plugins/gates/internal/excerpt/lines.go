package excerpt

import (
	"hash/fnv"
	"slices"
	"strings"
)

const (
	maxWidth = 240
	// Of lines that differ only in their numbers, the first maxAlike are read.
	// Where there are more than chatter of them, they are routine or at most a hint.
	maxAlike, chatter = 6, 30
	// maxLines bounds the work on output in which no two lines are alike.
	maxLines = 100_000
)

type line struct {
	// number counts the lines that are not blank.
	number int
	text   string
	kind   kind
	shape  uint64
	score  int
}

// read returns the lines of output that could be worth showing.
func read(output string) []line {
	var lines []line
	var last line
	alike := map[uint64]int{}
	for text := range strings.Lines(output) {
		if text = strings.TrimRight(text, " \t\n"); text == "" {
			continue
		}
		last.number++
		if text != last.text {
			last.text, last.shape = text, shape(text)
		}
		if alike[last.shape]++; (alike[last.shape] <= maxAlike || len(output) <= Budget) && len(lines) < maxLines {
			lines = append(lines, last)
		}
	}
	if len(lines) > 0 && lines[len(lines)-1].number != last.number {
		lines = append(lines, last)
	}
	for i, l := range lines {
		kind, at := classify(l.text)
		if alike[l.shape] > chatter {
			kind = max(kind-1, routine)
		}
		lines[i].kind, lines[i].text = kind, around(l.text, at)
	}
	return slices.Clip(lines)
}

// shape is the same for lines that differ only in their numbers.
func shape(text string) uint64 {
	hash := fnv.New64a()
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return '0' <= r && r <= '9' }) {
		hash.Write([]byte(part))
	}
	return hash.Sum64()
}

// around shortens a long line to the part around an offset.
func around(text string, at int) string {
	if len(text) > maxWidth && at > maxWidth/2 {
		text = "…" + strings.ToValidUTF8(text[at-maxWidth/4:min(at+maxWidth, len(text))], "")
	}
	return Clip(text, maxWidth)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
