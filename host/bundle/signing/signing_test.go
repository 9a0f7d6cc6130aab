package signing

import (
	"testing"

	"github.com/goalhost/goalhost/host/bundle"
)

// The fixtures were made by minisign itself, over the digest of testdata/acme.
func TestASignatureByMinisignIsGood(t *testing.T) {
	b, errBundle := bundle.Open("testdata/acme")
	key, errKey := PublicKey("testdata/minisign.pub")
	if errBundle != nil || errKey != nil {
		t.Fatal(errBundle, errKey)
	}
	if err := Verify(b, key); err != nil || Stale(b) {
		t.Errorf("got %v, stale %t", err, Stale(b))
	}
	b.Digest += "0"
	if Verify(b, key) == nil {
		t.Error("it also fits other content")
	}
}
