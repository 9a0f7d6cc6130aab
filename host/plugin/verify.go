package plugin

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"hash"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/goalhost/goalhost/host/goal"
)

// Hashing a program takes longer than starting it, and SHA-256 is sequential. So
// pinning notes the hash's state after each segment, and a launch checks the
// segments side by side. The notes need no trust: unless they lead from the
// first state through the file's bytes to the digest, some segment fails.
const segmentSize = 1 << 20

type resumableHash interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

func newHash() resumableHash { return sha256.New().(resumableHash) }

func stateOf(h resumableHash) []byte {
	state, _ := h.AppendBinary(nil) // SHA-256's never fails.
	return state
}

// checkpoints returns the hash's state after each whole segment of code.
func checkpoints(code []byte) (states []byte) {
	h := newHash()
	for ; len(code) >= segmentSize; code = code[segmentSize:] {
		h.Write(code[:segmentSize])
		states = append(states, stateOf(h)...)
	}
	return states
}

func checkpointsPath(program string) string { return program + ".checkpoints" }

// hashAhead starts the check that p's next launch needs.
func (h *Host) hashAhead(p goal.Plugin) {
	program := pinnedPath(h.opts.Dirs, p)
	stampIfIntact := sync.OnceValue(func() string {
		if stamp := stampOf(program); stamp != "" && verify(program, p.Digest) == nil {
			return stamp
		}
		return ""
	})
	h.hashed.Store(program, stampIfIntact)
	go stampIfIntact()
}

// verifyForLaunch takes a check made ahead, for one launch, if the file is untouched since it began.
func (h *Host) verifyForLaunch(program, digest string) error {
	if ahead, ok := h.hashed.LoadAndDelete(program); ok {
		if stamp := ahead.(func() string)(); stamp != "" && stamp == stampOf(program) {
			return nil
		}
	}
	return verify(program, digest)
}

// verify checks that the program's SHA-256 is digest.
func verify(program, digest string) error {
	notes, _ := os.ReadFile(checkpointsPath(program)) // Without them, the file is one segment.
	file, err := os.Open(program)
	if err != nil {
		return errAltered
	}
	defer file.Close()
	first := stateOf(newHash())
	states := slices.Collect(slices.Chunk(slices.Concat(first, notes), len(first)))
	var segments errgroup.Group
	segments.SetLimit(runtime.GOMAXPROCS(0))
	for i, state := range states {
		segments.Go(func() error {
			start, last := int64(i)*segmentSize, i == len(states)-1
			size := int64(segmentSize)
			if last {
				size = math.MaxInt64 - start
			}
			h, err := resume(state, io.NewSectionReader(file, start, size))
			if err != nil || last && hex.EncodeToString(h.Sum(nil)) != digest || !last && !bytes.Equal(stateOf(h), states[i+1]) {
				return errAltered
			}
			return nil
		})
	}
	return segments.Wait()
}

func resume(state []byte, segment io.Reader) (resumableHash, error) {
	h := newHash()
	if err := h.UnmarshalBinary(state); err != nil {
		return nil, err
	}
	_, err := io.Copy(h, segment)
	return h, err
}
