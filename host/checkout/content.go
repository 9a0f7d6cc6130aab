package checkout

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/plugins/paths"
)

// maxText is the largest file whose text is read.
const maxText = 2 << 20

// The reasons for which a file's text is left out.
const (
	holdsKeys  = "secret"
	notText    = "binary"
	tooLarge   = "too large"
	unreadable = "unreadable"
)

// content is a file's text, or the reason why it is left out.
type content struct{ Text, Omitted string }

func decode(data []byte) content {
	decoded, err := text.Decode(data)
	// As in git, a NUL further on does not make a file binary.
	if err != nil || strings.Contains(decoded[:min(len(decoded), 8000)], "\x00") {
		return content{Omitted: notText}
	}
	return content{Text: decoded}
}

// isSecret says that a file's text is neither kept nor shown. A file that is
// both protected and ignored is taken to be one, whatever its name.
func (s *survey) isSecret(name string) bool {
	return s.ignored[name] || s.base.Files[name].Ignored || paths.HoldsKeys(name)
}

// workingText reads a file of the working tree whose version is known.
func (s *survey) workingText(name string, v version) content {
	if v == absent {
		return content{}
	}
	if s.isSecret(name) {
		return content{Omitted: holdsKeys}
	}
	return s.readText(name)
}

func (s *survey) readText(name string) content {
	info, err := os.Lstat(filepath.Join(s.root, name))
	if err != nil {
		return content{Omitted: unreadable}
	}
	if info.Size() > maxText {
		return content{Omitted: tooLarge}
	}
	file, _, err := openContent(s.root, name, info.Mode())
	if err != nil {
		return content{Omitted: unreadable}
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, maxText)); err != nil {
		return content{Omitted: unreadable}
	}
	return decode(data.Bytes())
}

// readBlobs adds the text of git's objects to blobs, by id, until budget bytes are spent.
func (r *repo) readBlobs(ctx context.Context, ids []string, blobs map[string]content, budget int) error {
	if len(ids) == 0 {
		return nil
	}
	sizes, err := r.git(ctx, lines("", ids...), "cat-file", "--batch-check")
	if err != nil {
		return err
	}
	var wanted []string
	for line := range strings.Lines(sizes) {
		switch id, size := parseObjectHeader(line); {
		case size < 0:
			blobs[id] = content{Omitted: unreadable}
		case size > min(maxText, budget):
			blobs[id] = content{Omitted: tooLarge}
		default:
			wanted, budget = append(wanted, id), budget-size
		}
	}
	out, err := r.git(ctx, lines("", wanted...), "cat-file", "--batch")
	for out != "" {
		line, rest, _ := strings.Cut(out, "\n")
		id, size := parseObjectHeader(line)
		if size < 0 || size >= len(rest) {
			return lostBaseline(errDamaged)
		}
		blobs[id], out = decode([]byte(rest[:size])), rest[size+1:]
	}
	return err
}

// parseObjectHeader reads "ID blob SIZE"; the size is negative for anything else.
func parseObjectHeader(line string) (id string, size int) {
	id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	size, err := strconv.Atoi(strings.TrimPrefix(rest, "blob "))
	if err != nil {
		return id, -1
	}
	return id, size
}
