package plugin

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestVerifyTrustsNoCheckpoint(t *testing.T) {
	program := filepath.Join(t.TempDir(), "program")
	for _, size := range []int{1, segmentSize, 2*segmentSize + 100} {
		code := bytes.Repeat([]byte{'a'}, size)
		passes := func(content, notes []byte) bool {
			must(t, os.WriteFile(program, content, 0o600))
			must(t, os.WriteFile(checkpointsPath(program), notes, 0o600))
			return verify(program, digest(code)) == nil
		}
		if !passes(code, checkpoints(code)) || !passes(code, nil) {
			t.Errorf("size %d: the true content is refused", size)
		}
		for i, altered := range [][]byte{
			code[1:], slices.Concat(code, []byte("a")),
			slices.Concat([]byte("b"), code[1:]), slices.Concat(code[1:], []byte("b")), slices.Concat(code[:size/2], []byte("b"), code[size/2+1:]),
		} {
			if passes(altered, checkpoints(code)) || passes(altered, checkpoints(altered)) || passes(altered, []byte("junk")) {
				t.Errorf("size %d: alteration %d passes", size, i)
			}
		}
	}
}
