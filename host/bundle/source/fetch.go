package source

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/archive"
	"github.com/goalhost/goalhost/host/env"
)

const transferTimeout = 30 * time.Minute

// Client moves bundles. Nothing in a bundle runs while it does.
type Client struct {
	Env env.Env
	// Progress gets a line every few seconds of a long transfer.
	Progress io.Writer
}

// Revision is what a moving ref or tag stood for.
type Revision struct {
	Commit   string
	Manifest bundle.Digest
}

// Fetch copies the bundle at s into the empty folder scratch, and opens the
// copy, which nobody else can change. A revision, if given, overrides s's ref or tag.
func (c Client) Fetch(ctx context.Context, s Source, at Revision, scratch string) (*bundle.Bundle, Revision, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	f := fetch{Client: c, Source: s, at: at, scratch: scratch}
	f.meter = startMeter(c.Progress, "Fetching "+s.String(), f.underWay)
	defer f.meter.stop()

	content := filepath.Join(scratch, "content")
	b, err := f.open(ctx)
	if err == nil {
		err = b.CopyTo(content)
	}
	if err == nil {
		b, err = bundle.Open(content)
	}
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("the transfer was cut short (%w), and nothing was installed; try again", context.Cause(ctx))
	}
	if err != nil {
		return nil, at, fmt.Errorf("%s: %w", s, err)
	}
	return b, f.at, nil
}

// fetch is one transfer.
type fetch struct {
	Client
	Source
	at      Revision
	scratch string
	meter   *meter
}

func (f *fetch) open(ctx context.Context) (*bundle.Bundle, error) {
	if f.kind == builtIn {
		return bundle.OpenBuiltIn(f.address)
	}
	into := filepath.Join(f.scratch, "unpacked")
	if err := os.Mkdir(into, 0o700); err != nil {
		return nil, err
	}
	unpack := map[kind]func(context.Context, string) (string, error){local: f.local, download: f.download, git: f.git, oci: f.pull}[f.kind]
	dir, err := unpack(ctx, into)
	if err != nil {
		return nil, err
	}
	return bundle.Open(dir)
}

func (f *fetch) local(_ context.Context, into string) (string, error) {
	if info, err := os.Stat(f.address); err != nil || !info.Mode().IsRegular() {
		return f.address, err
	}
	if filepath.Base(f.address) == bundle.ManifestFile {
		return filepath.Dir(f.address), nil
	}
	file, err := os.Open(f.address)
	if err != nil {
		return "", fmt.Errorf("%w; name an archive that you can read", err)
	}
	defer file.Close()
	return f.extract(file, 0, into)
}

// extract unpacks an archive of size bytes, or of unknown size if that is not positive.
func (f *fetch) extract(r io.Reader, size int64, into string) (string, error) {
	if size > bundle.MaxSize {
		return "", fmt.Errorf("it is over the limit of %d MiB; ask its author to make it smaller", bundle.MaxSize>>20)
	}
	f.meter.total.Store(size)
	return archive.Extract(io.TeeReader(io.LimitReader(r, bundle.MaxSize), f.meter), into)
}
