package checkout

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxCopies bounds the bytes of uncommitted text kept at arming.
	maxCopies = 256 << 20
	// maxPacked bounds the unpushed objects kept at arming. Past it git's
	// reflog alone keeps them, as it does for 30 days unless told otherwise.
	maxPacked = 20_000
)

// keptFile is a file at arming that git could not give back.
type keptFile struct {
	Version version
	Ignored bool
	// Its text is at Offset in the copies, unless Omitted says why not.
	Offset, Size int64
	Omitted      string
	Checksum     uint32
	Settings     settings
}

// keepFiles puts the changed files into the baseline with private copies of
// their text, the smallest first, so that a budget spent leaves out only data.
func (s *survey) keepFiles() error {
	file, err := os.OpenFile(s.tracker.file(copiesFile), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	copies := bufio.NewWriter(file)
	var offset int64
	for _, name := range slices.SortedFunc(maps.Keys(s.changed), func(a, b string) int {
		return cmp.Compare(s.known[a].Stamp.Size, s.known[b].Stamp.Size)
	}) {
		body := content{Omitted: tooLarge}
		if offset < maxCopies {
			body = s.workingText(name, s.changed[name])
		}
		size := int64(len(body.Text))
		s.base.Files[name] = keptFile{
			Version: s.changed[name], Ignored: s.ignored[name], Settings: s.settingsNow(name),
			Offset: offset, Size: size, Omitted: body.Omitted, Checksum: crc32.ChecksumIEEE([]byte(body.Text)),
		}
		_, _ = copies.WriteString(body.Text) // Flush reports it
		offset += size
	}
	return errors.Join(copies.Flush(), file.Close())
}

// keptText returns the private copy of a file.
func (t Tracker) keptText(kept keptFile) (content, error) {
	file, err := os.Open(t.file(copiesFile))
	if err != nil {
		return content{}, lostBaseline(err)
	}
	defer file.Close()
	data := make([]byte, kept.Size)
	if _, err := file.ReadAt(data, kept.Offset); err != nil || crc32.ChecksumIEEE(data) != kept.Checksum {
		return content{}, lostBaseline(errDamaged)
	}
	return content{Text: string(data), Omitted: kept.Omitted}, nil
}

// keepCommits notes each repository's branches and remotes, and packs what only
// its unpushed commits hold, since a rebase and `git gc` could then drop that.
func (s *survey) keepCommits(ctx context.Context) error {
	for prefix, at := range s.base.Repos {
		if at.Commit == "" {
			continue
		}
		r := s.repos[prefix]
		tips, err := r.git(ctx, "", "rev-parse", "--branches", "--remotes")
		if err != nil {
			return err
		}
		folders, err := r.localRemotes(ctx)
		if err != nil {
			return err
		}
		s.base.Repos[prefix] = origin{Commit: at.Commit, Tips: strings.Fields(tips), Folders: slices.Collect(maps.Values(folders))}
		if err := r.packUnpushed(ctx, at.Commit, s.tracker.file(objectsDir)); err != nil {
			return err
		}
	}
	return nil
}

func (r *repo) packUnpushed(ctx context.Context, commit, into string) error {
	objects, err := r.git(ctx, "", "rev-list", "--objects", "--no-object-names", "--missing=allow-any",
		fmt.Sprint("--filter=blob:limit=", maxText+1), "--max-count=1", commit, "--not", "--remotes")
	if err != nil || objects == "" || strings.Count(objects, "\n") > maxPacked {
		return err
	}
	// Git writes a pack among its own objects before moving it, and those may be read-only.
	private := *r
	private.environ = r.environ.With("GIT_OBJECT_DIRECTORY", into)
	private.alsoRead(filepath.Join(r.dirs.common, "objects"))
	private.options = append(slices.Clip(r.options), "-c", "core.fsync=none", "-c", "core.sharedRepository=0600")
	_, err = private.git(ctx, objects, "pack-objects", "--quiet", "--window=0", "--compression=1", filepath.Join(into, "pack", "pack"))
	return err
}
