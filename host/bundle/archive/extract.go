package archive

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/config/strict"
)

const (
	maxEntries = 20_000
	maxDepth   = 32
	repack     = "ask its author to pack it with `goalhost bundle build`"
)

// Extract unpacks a .tar.gz into the empty folder dir, and returns the bundle's
// own folder: dir, or the one folder that the archive wraps it in.
func Extract(r io.Reader, dir string) (string, error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return "", fmt.Errorf("it is not a .tar.gz (%w); name an archive that `goalhost bundle build` wrote", err)
	}
	if err := extractTar(unzipped, dir, skipNone); err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(dir, bundle.ManifestFile)); err != nil {
		if wrapped, _ := fs.Glob(os.DirFS(dir), "*/"+bundle.ManifestFile); len(wrapped) == 1 {
			return filepath.Join(dir, path.Dir(wrapped[0])), nil
		}
	}
	return dir, nil
}

// ExtractTree unpacks what `git archive` wrote into the empty folder dir. A
// repository holds more than the bundle, so links are left out, except where
// that would drop a policy unnoticed.
func ExtractTree(r io.Reader, dir string) error {
	return extractTar(r, dir, func(header *tar.Header) bool {
		top, _, _ := strings.Cut(path.Clean(header.Name), "/")
		return header.Typeflag == tar.TypeSymlink && !strings.EqualFold(top, bundle.PolicyDir)
	})
}

func skipNone(*tar.Header) bool { return false }

// extractTar refuses links, paths that leave dir, and more than a bundle may hold.
func extractTar(r io.Reader, dir string, skip func(*tar.Header) bool) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// Headers count too, and get as much room again as the files.
	stream := io.LimitReader(r, 2*bundle.MaxSize)
	entries, room := tar.NewReader(stream), int64(bundle.MaxSize)
	for count := 0; ; count++ {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			// A gzip stream's checksum is at its end.
			_, err = io.Copy(io.Discard, stream)
			return damaged(err)
		}
		if err != nil {
			return damaged(err)
		}
		if count == maxEntries || header.Size > room {
			return fmt.Errorf("it expands past the limit of %d MiB or %d files; %s", bundle.MaxSize>>20, maxEntries, repack)
		}
		room -= max(header.Size, 0)
		if skip(header) {
			continue
		}
		if err := extractEntry(root, header, entries); err != nil {
			return err
		}
	}
}

func extractEntry(root *os.Root, header *tar.Header, content io.Reader) error {
	name := path.Clean(header.Name)
	switch {
	case header.Typeflag == tar.TypeXGlobalHeader:
		return nil
	case !filepath.IsLocal(name) || strings.Contains(name, `\`):
		return fmt.Errorf("its entry %s escapes the bundle's folder; %s", strict.Show(header.Name), repack)
	case strings.Count(name, "/") > maxDepth:
		return fmt.Errorf("its entry %s is over %d folders deep; %s", strict.Show(header.Name), maxDepth, repack)
	case header.Typeflag == tar.TypeDir:
		return nil
	case header.Typeflag != tar.TypeReg:
		return fmt.Errorf("its entry %s is a link or a special file; %s", strict.Show(header.Name), repack)
	}
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return damaged(err)
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return damaged(err)
	}
	_, err = io.Copy(file, content)
	return damaged(errors.Join(err, file.Close()))
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it cannot be unpacked (%w); check the disk's free space and fetch it again, or %s", err, repack)
}
