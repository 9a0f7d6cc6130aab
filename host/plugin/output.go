package plugin

import (
	"fmt"
	"strings"
	"sync"

	"github.com/goalhost/goalhost/host/text"
)

// maxLog is how much of a plugin's stderr is kept, in bytes.
const maxLog = 64 << 10

// head keeps the first bytes written to it, and drops the rest.
type head struct {
	limit int
	// overflow, if set, is called when bytes are dropped.
	overflow func()

	mu         sync.Mutex
	kept       []byte
	overflowed bool
}

func (h *head) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	room := h.limit - len(h.kept)
	h.kept = append(h.kept, p[:min(room, len(p))]...)
	if len(p) > room {
		h.overflowed = true
		if h.overflow != nil {
			h.overflow()
		}
	}
	return len(p), nil
}

func (h *head) bytes() []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.kept
}

// crashed explains a plugin's end by the first line of the cause and the start of its log.
func crashed(cause error, stderr *head) error {
	why, _, _ := strings.Cut(cause.Error(), "\n")
	why = text.Line(why, 200)
	// What follows the first blank line is usually a stack trace.
	if log, _, _ := strings.Cut(strings.TrimSpace(string(stderr.bytes())), "\n\n"); log != "" {
		why += ": " + text.Line(log, 400)
	}
	return fmt.Errorf("it ended without an answer (%s); try it with `goalhost plugin run`", why)
}
