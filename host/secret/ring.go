package secret

import (
	"sync"

	"github.com/goalhost/goalhost/host/env"
)

// Ring masks the secrets of an environment and any that it learns later. It costs
// nothing until it masks, and is safe for concurrent use.
type Ring struct {
	Env env.Env

	mu     sync.Mutex
	learnt []string
	masker *Masker
}

// Learn adds secrets.
func (r *Ring) Learn(keys []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(keys) > 0 {
		r.learnt, r.masker = append(r.learnt, keys...), nil
	}
}

// Mask is [Masker.Mask].
func (r *Ring) Mask(s string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.masker == nil {
		r.masker = new(From(r.Env, r.learnt...))
	}
	return r.masker.Mask(s)
}
