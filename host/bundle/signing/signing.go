// Package signing signs bundles and checks their signatures, in minisign's
// formats. What is signed is the content's digest and a line feed, so one
// signature serves a folder, a git repository, an archive and a registry.
package signing

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"aead.dev/minisign"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/text"
)

const maxKeySize = 4 << 10

func message(b *bundle.Bundle) []byte { return []byte(b.Digest + "\n") }

// Sign returns the content of b's signature file. It is the same each time.
func Sign(b *bundle.Bundle, key minisign.PrivateKey) []byte {
	return minisign.SignWithComments(key, message(b), fmt.Sprintf("%s %s %s", b.Name, b.Version, b.Digest), "goalhost bundle")
}

// Stale reports whether b carries a signature that was made for other content.
func Stale(b *bundle.Bundle) bool {
	var signature minisign.Signature
	return signature.UnmarshalText(b.Signature) == nil &&
		strings.Contains(signature.TrustedComment, "sha256:") && !strings.Contains(signature.TrustedComment, string(b.Digest))
}

// Verify checks that b is signed with a public key. With no key there is nothing to check.
func Verify(b *bundle.Bundle, key string) error {
	if key == "" {
		return nil
	}
	var public minisign.PublicKey
	if err := public.UnmarshalText([]byte(key)); err != nil {
		return fmt.Errorf("the key pinned for %s is no minisign public key; restore the lock file from git", b.Name)
	}
	if len(b.Signature) == 0 {
		return fmt.Errorf("%s %s is not signed, and key %X is required; ask its author to sign it", b.Name, b.Version, public.ID())
	}
	if !minisign.Verify(public, message(b), b.Signature) {
		return fmt.Errorf("the signature of %s %s does not match key %X, so the bundle was changed or another key signed it; check with its author", b.Name, b.Version, public.ID())
	}
	return nil
}

// PublicKey returns the key that is given, or that is in the file given, as a lock file holds it.
func PublicKey(keyOrFile string) (string, error) {
	if keyOrFile == "" {
		return "", nil
	}
	written, err := text.ReadFile(keyOrFile, maxKeySize)
	if err != nil {
		written = keyOrFile
	}
	var public minisign.PublicKey
	if public.UnmarshalText([]byte(strings.TrimSpace(written))) != nil {
		return "", errors.New("--key is no minisign public key; give the key, which begins with RW, or its .pub file")
	}
	return public.String(), nil
}

// SecretKey reads a secret key's file, and asks for its password if it has one.
func SecretKey(path string, password func() (string, error)) (minisign.PrivateKey, error) {
	var key minisign.PrivateKey
	written, err := text.ReadFile(path, maxKeySize)
	if err != nil {
		return key, fmt.Errorf("cannot read the secret key (%w); make one with `goalhost bundle keygen`", err)
	}
	if !minisign.IsEncrypted([]byte(written)) {
		if key.UnmarshalText([]byte(written)) != nil {
			return key, fmt.Errorf("%s is no minisign secret key; make one with `goalhost bundle keygen`", path)
		}
		return key, nil
	}
	typed, err := password()
	if err != nil {
		return key, err
	}
	if key, err = minisign.DecryptKey(typed, []byte(written)); err != nil {
		return key, fmt.Errorf("the password does not open %s; try again", path)
	}
	return key, nil
}

// NewKey writes a secret key to path and its public key to path.pub, and returns the public key.
func NewKey(path string) (string, error) {
	public, secret, err := minisign.GenerateKey(nil)
	if err != nil {
		return "", err
	}
	secretText, errSecret := secret.MarshalText()
	publicText, errPublic := public.MarshalText()
	if err := errors.Join(errSecret, errPublic); err != nil {
		return "", err
	}
	for _, file := range []string{path, path + ".pub"} {
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s is in the way, and a lost key cannot be made again; name another file", file)
		}
	}
	if err := os.WriteFile(path, append(secretText, '\n'), 0o600); err != nil {
		return "", fmt.Errorf("%w; name a file in a folder that you can write", err)
	}
	return public.String(), os.WriteFile(path+".pub", append(publicText, '\n'), 0o644)
}
