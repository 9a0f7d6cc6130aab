package gate

import (
	"bytes"
	"cmp"
	"slices"
)

// failureWords mark the lines that are saved from the middle of a long output.
var failureWords = [...]string{"FAIL", `"fail"`, "fail", "rror:", "error[", "error TS", "ERROR", "panic", "not ok", "Exception"}

const (
	// wordAllowance is how much each word may save, so that a noisy one cannot crowd out the others.
	wordAllowance = 64 << 10
	// A saved word comes with the lines within these distances.
	bytesBefore, bytesAfter = 300, 600
)

// sieve saves the failures from output that is about to be dropped.
type sieve struct {
	found []piece
	spent [len(failureWords)]int
}

type span struct{ start, end int }

// sift must keep up with a pipe. So it looks for each word by that letter of
// it which is rarest in a sample of the block, and one pass serves all words
// that share a letter.
func (s *sieve) sift(block piece) {
	var frequency [256]int
	for _, c := range block.data[:min(len(block.data), 512)] {
		frequency[c]++
	}
	var absent [256]bool
	var spans []span
	for w, word := range failureWords {
		letters := []byte(word)
		if s.spent[w] >= wordAllowance || slices.ContainsFunc(letters, func(c byte) bool { return absent[c] }) {
			continue
		}
		rarest := slices.MinFunc(letters, func(a, b byte) int { return cmp.Compare(frequency[a], frequency[b]) })
		if absent[rarest] = bytes.IndexByte(block.data, rarest) < 0; !absent[rarest] {
			spans = append(spans, s.search(block.data, w, bytes.IndexByte(letters, rarest))...)
		}
	}
	s.save(block, spans)
}

// search finds the surroundings of word w, by its letter at offset.
func (s *sieve) search(data []byte, w, offset int) []span {
	word := failureWords[w]
	var spans []span
	for at := offset; at < len(data) && s.spent[w] < wordAllowance; at++ {
		i := bytes.IndexByte(data[at:], word[offset])
		if i < 0 {
			break
		}
		at += i
		if start := at - offset; string(data[start:min(start+len(word), len(data))]) == word {
			around := surroundings(data, start)
			spans = append(spans, around)
			s.spent[w] += around.end - around.start
			at = max(at, around.end-len(word))
		}
	}
	return spans
}

// surroundings returns the lines around an offset, cutting only those that are long.
func surroundings(data []byte, at int) span {
	start, end := max(at-bytesBefore, 0), min(at+bytesAfter, len(data))
	if i := bytes.IndexByte(data[start:at], '\n'); i >= 0 && start > 0 {
		start += i + 1
	}
	if i := bytes.LastIndexByte(data[at:end], '\n'); i >= 0 {
		end = at + i + 1
	}
	return span{start, end}
}

// save copies the spans out of block, joining those that overlap.
func (s *sieve) save(block piece, spans []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for len(spans) > 0 {
		joined := spans[0]
		for spans = spans[1:]; len(spans) > 0 && spans[0].start <= joined.end; spans = spans[1:] {
			joined.end = max(joined.end, spans[0].end)
		}
		midLine := block.midLine
		if joined.start > 0 {
			midLine = block.data[joined.start-1] != '\n'
		}
		s.found = append(s.found, piece{bytes.Clone(block.data[joined.start:joined.end]), midLine})
	}
}
