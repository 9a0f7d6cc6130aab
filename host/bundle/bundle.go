// Package bundle reads bundles, which package a definition of done, and turns
// them into presets. It also keeps the lock files and the installed content.
// It never uses the network; fetching and publishing are in its subpackages.
package bundle

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// The files of a bundle that have fixed names.
const (
	ManifestFile  = "bundle.toml"
	SignatureFile = "bundle.minisig"
	PolicyDir     = "policies"
	readmeFile    = "README.md"
)

// MaxSize is the most bytes that a bundle may hold, packed or unpacked.
const MaxSize = 512 << 20

// Bundle is a manifest with the files that it needs.
type Bundle struct {
	Manifest
	Policies, PolicyTests []goal.RegoFile
	// Files are its content, sorted. Other files in its folder are no part of it.
	Files []string
	// Digest identifies the content, wherever it came from.
	Digest Digest
	// Signature is empty for a bundle that is not signed.
	Signature []byte

	// dir is "" for a built-in bundle.
	dir    string
	folder fs.FS
	// sums holds the digest of each file.
	sums map[string]string
}

// Open reads the bundle in a folder.
func Open(dir string) (*Bundle, error) {
	b, err := open(os.DirFS(dir))
	if err == nil {
		b.dir = dir
	}
	return b, err
}

func open(folder fs.FS) (*Bundle, error) {
	manifest, err := ReadManifest(folder)
	if err != nil {
		return nil, err
	}
	b := &Bundle{Manifest: manifest, folder: folder, Files: append(manifest.pluginFiles(), ManifestFile)}
	policies, err := fs.Sub(folder, PolicyDir)
	if err != nil {
		return nil, err
	}
	if b.Policies, b.PolicyTests, err = layer.Rego(policies, PolicyDir); err != nil {
		return nil, err
	}
	for _, file := range slices.Concat(b.Policies, b.PolicyTests) {
		b.Files = append(b.Files, file.Name)
	}
	if exists(folder, readmeFile) {
		b.Files = append(b.Files, readmeFile)
	}
	slices.Sort(b.Files)
	b.Files = slices.Compact(b.Files)
	if err := b.hash(); err != nil {
		return nil, err
	}
	return b, b.readSignature()
}

// hash sets Digest to the SHA-256 of what sha256sum prints for Files.
func (b *Bundle) hash() error {
	listing, total := sha256.New(), int64(0)
	b.sums = map[string]string{}
	for _, name := range b.Files {
		size, err := b.Size(name)
		if err != nil {
			return err
		}
		if total += size; total > MaxSize {
			return fmt.Errorf("the bundle is over the limit of %d MiB; make it smaller", MaxSize>>20)
		}
		sum := sha256.New()
		if err := b.Copy(sum, name); err != nil {
			return err
		}
		b.sums[name] = fmt.Sprintf("sha256:%x", sum.Sum(nil))
		fmt.Fprintf(listing, "%x  %s\n", sum.Sum(nil), name)
	}
	b.Digest = Digest(fmt.Sprintf("sha256:%x", listing.Sum(nil)))
	return nil
}

func (b *Bundle) readSignature() error {
	if _, err := fs.Lstat(b.folder, SignatureFile); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, err := b.Size(SignatureFile); err != nil {
		return err
	}
	signature, err := layer.ReadText(b.folder, SignatureFile, SignatureFile)
	b.Signature = []byte(signature)
	return err
}

// HasCRLF reports whether the manifest has Windows line ends, which count in the digest.
func (b *Bundle) HasCRLF() bool {
	manifest, _ := fs.ReadFile(b.folder, ManifestFile)
	return bytes.Contains(manifest, []byte("\r\n"))
}

// Size returns the size of one of Files, which must be a regular file reached through no link.
func (b *Bundle) Size(name string) (int64, error) {
	if text.Line(name, len(name)) != name {
		return 0, fmt.Errorf("the file name %s has unprintable characters or stray spaces; rename it", strict.Show(name))
	}
	info, err := fs.Lstat(b.folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%s is named by %s but is missing; the bundle's author can make it with `goalhost bundle build`", name, ManifestFile)
	}
	if err != nil {
		return 0, err
	}
	linked := !info.Mode().IsRegular()
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		parent, err := fs.Lstat(b.folder, dir)
		linked = linked || err != nil || !parent.IsDir()
	}
	if linked {
		return 0, fmt.Errorf("%s is a link or a special file, which a bundle may not hold; put the file itself there", name)
	}
	return info.Size(), nil
}

// Copy writes one of Files to w.
func (b *Bundle) Copy(w io.Writer, name string) error {
	file, err := b.folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// FilesWithSignature lists all that travels with the bundle.
func (b *Bundle) FilesWithSignature() []string {
	if len(b.Signature) == 0 {
		return b.Files
	}
	return append(slices.Clip(b.Files), SignatureFile)
}

// CopyTo writes the content and the signature into dir, durably.
func (b *Bundle) CopyTo(dir string) error {
	for _, name := range b.FilesWithSignature() {
		if err := b.copyFile(name, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bundle) copyFile(name, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(b.Copy(file, name), file.Sync(), file.Close())
}
