package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/bundle"
)

// tarOf writes headers alone, so one may claim a size that does not follow.
func tarOf(t testing.TB, headers ...tar.Header) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, header := range headers {
		if err := w.WriteHeader(&header); err != nil {
			t.Fatal(err)
		}
	}
	return packed.Bytes()
}

// extractAlone fails the test if anything appears beside the folder that it unpacks into.
func extractAlone(t *testing.T, packed []byte) error {
	outer := t.TempDir()
	dir := filepath.Join(outer, "into")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	err := extractTar(bytes.NewReader(packed), dir, skipNone)
	if entries, _ := os.ReadDir(outer); len(entries) != 1 {
		t.Errorf("it wrote outside its folder: %v", entries)
	}
	return err
}

func TestHostileArchivesAreRefused(t *testing.T) {
	folders := make([]tar.Header, maxEntries+1)
	for i := range folders {
		folders[i] = tar.Header{Name: "a/", Typeflag: tar.TypeDir}
	}
	for _, c := range []struct {
		want    string
		headers []tar.Header
	}{
		{"escapes", []tar.Header{{Name: "../x"}}},
		{"escapes", []tar.Header{{Name: "a/../../x"}}},
		{"escapes", []tar.Header{{Name: "/x"}}},
		{"escapes", []tar.Header{{Name: `..\x`}}},
		{"is a link", []tar.Header{{Name: "a", Typeflag: tar.TypeSymlink, Linkname: ".."}, {Name: "a/x"}}},
		{"is a link", []tar.Header{{Name: "a", Typeflag: tar.TypeLink, Linkname: "b"}}},
		{"special file", []tar.Header{{Name: "a", Typeflag: tar.TypeFifo}}},
		{"folders deep", []tar.Header{{Name: strings.Repeat("a/", 40) + "x"}}},
		{"cannot be unpacked", []tar.Header{{Name: "a"}, {Name: "./a"}}},
		{"cannot be unpacked", []tar.Header{{Name: "a", Size: 10}}},
		{"expands past the limit of 512 MiB", []tar.Header{{Name: "a", Size: bundle.MaxSize + 1}}},
		{"or 20000 files", folders},
	} {
		if err := extractAlone(t, tarOf(t, c.headers...)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.headers[0].Name, err, c.want)
		}
	}
}

func TestADamagedDownloadIsRefused(t *testing.T) {
	b, err := bundle.OpenBuiltIn("docs")
	var packed bytes.Buffer
	if err != nil || Write(&packed, b) != nil {
		t.Fatal("cannot pack a preset", err)
	}
	whole := packed.Bytes()
	dir, err := Extract(bytes.NewReader(whole), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if again, err := bundle.Open(dir); err != nil || again.Digest != b.Digest {
		t.Errorf("it came back different: %v", err)
	}
	if _, err := Extract(bytes.NewReader(whole[:len(whole)/2]), t.TempDir()); err == nil {
		t.Error("half an archive was accepted")
	}
	whole[len(whole)-6] ^= 1
	if _, err := Extract(bytes.NewReader(whole), t.TempDir()); err == nil || !strings.Contains(err.Error(), gzip.ErrChecksum.Error()) {
		t.Errorf("a wrong checksum gave %v", err)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(tarOf(f, tar.Header{Name: "a/b"}, tar.Header{Name: "../c"}))
	f.Add(tarOf(f, tar.Header{Name: "a", Typeflag: tar.TypeSymlink, Linkname: ".."}))
	f.Fuzz(func(t *testing.T, packed []byte) { _ = extractAlone(t, packed) })
}
