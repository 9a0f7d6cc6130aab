package gate

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/secret"
)

// Of a command's output, the first headSize bytes and the last tailBlocks blocks are kept.
const (
	headSize   = 1 << 20
	blockSize  = 128 << 10
	tailBlocks = 8
	// longLine is the length past which a line may be cut.
	longLine = 16 << 10
)

// output takes in any amount of a command's output in flat memory. What it
// keeps is cleaned and masked by whole lines, so that no read splits a secret.
type output struct {
	masker secret.Masker
	log    io.Writer
	kept   strings.Builder
	// dropped counts the bytes between the head and the tail.
	dropped int64
}

// piece is a stretch of raw output. It starts within a line if midLine is set.
type piece struct {
	data    []byte
	midLine bool
}

func (p piece) endsMidLine() bool { return len(p.data) > 0 && p.data[len(p.data)-1] != '\n' }

func (o *output) String() string { return o.kept.String() }

// capture reads r to its end. The head reaches the log as it comes, and the rest at the end.
func (o *output) capture(r io.Reader) {
	unfinished, more := o.captureHead(r)
	if !more {
		o.keep(o.masker.Clean(string(unfinished)))
		return
	}
	seam, carry := cutAtLine(unfinished)
	var failures sieve
	tail := o.captureTail(r, piece{carry, len(seam) > 0}, &failures)
	if o.dropped == 0 {
		o.keep(o.masker.Clean(string(seam) + string(tail.data)))
		return
	}
	o.keep(o.cleanCut(piece{data: seam}))
	o.keep(fmt.Sprintf("[goalhost: %d bytes are left out here, but for lines that look like failures]\n", o.dropped))
	for _, p := range failures.found {
		o.keep(o.cleanCut(p))
	}
	o.keep("[goalhost: the end of the output follows]\n")
	o.keep(o.trimStart(o.masker.Clean(string(tail.data)), tail.midLine))
}

// captureHead keeps the head's whole lines, and returns the line that is left unfinished.
func (o *output) captureHead(r io.Reader) (unfinished []byte, more bool) {
	for total := 0; total < headSize; {
		buf := slices.Grow(unfinished, 8<<10)
		n, err := r.Read(buf[len(buf):cap(buf)])
		unfinished, total = buf[:len(buf)+n], total+n
		if i := bytes.LastIndexByte(unfinished[len(buf):], '\n'); i >= 0 {
			end := len(buf) + i + 1
			o.keep(o.masker.Clean(string(unfinished[:end])))
			unfinished = append(unfinished[:0], unfinished[end:]...)
		}
		if err != nil {
			return unfinished, false
		}
	}
	return unfinished, true
}

// captureTail reads into a ring of blocks, and sifts each block before it is used again.
func (o *output) captureTail(r io.Reader, carry piece, failures *sieve) piece {
	var ring []piece
	for {
		var buf []byte
		if len(ring) == tailBlocks {
			failures.sift(ring[0])
			o.dropped += int64(len(ring[0].data))
			buf, ring = ring[0].data[:blockSize], slices.Delete(ring, 0, 1)
		} else {
			buf = make([]byte, blockSize)
		}
		carried := copy(buf, carry.data)
		n, err := io.ReadFull(r, buf[carried:])
		block := piece{buf[:carried+n], carry.midLine}
		if err != nil {
			return join(append(ring, block))
		}
		block.data, carry.data = cutAtLine(block.data)
		carry.midLine = block.endsMidLine()
		ring = append(ring, block)
	}
}

// cutAtLine splits off the unfinished last line of data, unless that is a long one.
func cutAtLine(data []byte) (before, unfinished []byte) {
	from := max(len(data)-longLine, 0)
	i := bytes.LastIndexByte(data[from:], '\n')
	if i < 0 && from > 0 {
		return data, nil
	}
	return data[:from+i+1], data[from+i+1:]
}

func join(pieces []piece) piece {
	whole := piece{make([]byte, 0, len(pieces)*blockSize), pieces[0].midLine}
	for _, p := range pieces {
		whole.data = append(whole.data, p.data...)
	}
	return whole
}

// cleanCut returns p as whole lines, without what a cut may have left of a secret.
func (o *output) cleanCut(p piece) string {
	text := o.trimStart(o.masker.Clean(string(p.data)), p.midLine)
	if p.endsMidLine() {
		return strings.ToValidUTF8(text[:max(len(text)-o.margin(), 0)], "") + "…\n"
	}
	return text
}

func (o *output) trimStart(text string, midLine bool) string {
	if !midLine {
		return text
	}
	return "…" + strings.ToValidUTF8(text[min(o.margin(), len(text)):], "")
}

// margin allows for the rest of a colour code, or of a URL's password, beside the longest secret.
func (o *output) margin() int { return o.masker.Longest() + 64 }

func (o *output) keep(text string) {
	o.kept.WriteString(text)
	if text != "" {
		_, _ = io.WriteString(o.log, text) // A full disk does not change the verdict.
	}
}
