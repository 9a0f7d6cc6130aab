package gate

import (
	"bytes"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/secret"
)

// dribble gives its text in reads of random sizes.
type dribble struct {
	io.Reader
	random *rand.Rand
}

func (d dribble) Read(buf []byte) (int, error) {
	return d.Reader.Read(buf[:1+d.random.IntN(len(buf))])
}

func captured(t *testing.T, text string, seed uint64, environ ...string) *output {
	t.Helper()
	var log bytes.Buffer
	out := &output{masker: secret.From(env.Env(environ)), log: &log}
	out.capture(dribble{strings.NewReader(text), rand.New(rand.NewPCG(seed, 0))})
	if log.String() != out.String() {
		t.Error("the log differs from the output")
	}
	return out
}

func TestOutputUnderTheCapIsWhole(t *testing.T) {
	for _, unit := range []string{"a line é\n", "é", strings.Repeat("x", 40_000) + "\n"} {
		for _, size := range []int{0, 100, headSize - 1, headSize + 1, headSize + 5*blockSize} {
			text := strings.Repeat(unit, size/len(unit)) + "end"
			if out := captured(t, text, 1); out.String() != text || out.dropped != 0 {
				t.Errorf("%d bytes became %d", len(text), len(out.String()))
			}
		}
	}
}

func TestLongOutputKeepsHeadFailuresAndTail(t *testing.T) {
	noise := strings.Repeat("the failover of a server is far from fatal\n", 60_000)
	text := "first\n" + noise + "--- FAIL: TestTotal\n    want 42\n" + noise + "a.c:1: error: no\n" + noise + "last\n"
	got := captured(t, text, 1).String()
	for _, want := range []string{"\n--- FAIL: TestTotal\n    want 42\n", "\na.c:1: error: no\n", "bytes are left out"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is lost", want)
		}
	}
	if !strings.HasPrefix(got, "first\n") || !strings.HasSuffix(got, "\nlast\n") || len(got) > 3<<20 {
		t.Errorf("%d bytes are kept, from %q to %q", len(got), got[:6], got[len(got)-6:])
	}
}

func TestNoCutLeavesPartOfASecret(t *testing.T) {
	const value = "ZQZQZQZQXJXJXJXJQQQQZZZZ"
	for seed := range uint64(6) {
		separator := []string{" FAIL ", " FAIL\n"}[seed%2]
		unit := value[:9] + "\x1b[1m" + value[9:] + separator + strings.Repeat(".", int(seed))
		got := captured(t, strings.Repeat(unit, 3<<20/len(unit)), seed, "TOKEN="+value).String()
		if at := strings.IndexAny(got, "ZQXJ"); at >= 0 {
			t.Fatalf("seed %d leaks in %q", seed, got[max(at-30, 0):min(at+30, len(got))])
		}
	}
}
