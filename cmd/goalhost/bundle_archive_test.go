package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["archive"] = writeArchive }

// archive FILE [KIND:NAME[:MORE]]... packs a sound manifest and then the entries, as no careful tar would.
func writeArchive(ts *testscript.TestScript, _ bool, args []string) {
	const manifest = "name = 'acme'\nversion = '1.0.0'\ndescription = 'Checks'\n"
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	ts.Check(w.WriteHeader(&tar.Header{Name: "bundle.toml", Size: int64(len(manifest))}))
	_, err := w.Write([]byte(manifest))
	ts.Check(err)
	for _, entry := range args[1:] {
		for _, header := range archiveHeaders(ts, strings.Split(entry, ":")) {
			ts.Check(w.WriteHeader(&header))
		}
	}
	ts.Check(zipped.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), packed.Bytes(), 0o600))
}

func archiveHeaders(ts *testscript.TestScript, entry []string) []tar.Header {
	kind, name, more := entry[0], entry[1], strings.Join(entry[2:], ":")
	number, _ := strconv.Atoi(more)
	switch kind {
	case "file": // MORE is the size that it claims.
		return []tar.Header{{Name: name, Size: int64(number)}}
	case "symlink":
		return []tar.Header{{Name: name, Typeflag: tar.TypeSymlink, Linkname: more}}
	case "hardlink":
		return []tar.Header{{Name: name, Typeflag: tar.TypeLink, Linkname: more}}
	case "fifo":
		return []tar.Header{{Name: name, Typeflag: tar.TypeFifo}}
	case "folders": // MORE is how many.
		headers := make([]tar.Header, number)
		for i := range headers {
			headers[i] = tar.Header{Name: fmt.Sprint(name, i), Typeflag: tar.TypeDir}
		}
		return headers
	}
	ts.Fatalf("unknown kind of entry %q", kind)
	return nil
}
