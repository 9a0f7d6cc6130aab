// Package archive packs a bundle into a reproducible .tar.gz, and unpacks
// anyone's without trusting it.
package archive

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"time"

	"github.com/goalhost/goalhost/host/bundle"
)

// Write packs b. The same content and signature give the same bytes, whoever packs them and when.
func Write(w io.Writer, b *bundle.Bundle) error {
	zipped := gzip.NewWriter(w)
	packed := tar.NewWriter(zipped)
	for _, name := range b.FilesWithSignature() {
		size, err := b.Size(name)
		if err != nil {
			return err
		}
		if err := packed.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o644, ModTime: time.Unix(0, 0)}); err != nil {
			return err
		}
		if err := b.Copy(packed, name); err != nil {
			return err
		}
	}
	return errors.Join(packed.Close(), zipped.Close())
}
