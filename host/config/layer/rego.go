package layer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

const maxRegoFiles = 500

// Rego reads the policies and their tests from a layer's folder, which need
// not exist. Their names begin with shownAs.
func Rego(folder fs.FS, shownAs string) (policies, tests []goal.RegoFile, err error) {
	err = fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		lower := strings.ToLower(file)
		switch {
		case file == "." && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return fmt.Errorf("cannot read %s: %w; mend or remove it", shownAs, err)
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "."):
			return nil
		case path.Ext(lower) != ".rego":
			return refuseLinkedFolder(folder, file, path.Join(shownAs, file))
		case len(policies)+len(tests) == maxRegoFiles:
			return fmt.Errorf("%s has over %d Rego files; merge or remove some", shownAs, maxRegoFiles)
		}
		rego := goal.RegoFile{Name: path.Join(shownAs, file)}
		rego.Source, err = ReadText(folder, file, rego.Name)
		if strings.HasSuffix(lower, "_test.rego") {
			tests = append(tests, rego)
		} else {
			policies = append(policies, rego)
		}
		return err
	})
	return policies, tests, err
}

// refuseLinkedFolder keeps policies from being left out in silence. Following the link could lead anywhere, or in a circle.
func refuseLinkedFolder(folder fs.FS, file, shownAs string) error {
	if info, err := fs.Stat(folder, file); err == nil && !info.IsDir() {
		return nil
	}
	return fmt.Errorf("%s is a link to a folder, or to nothing, and is not followed; link each policy file, or copy the folder", shownAs)
}

// ReadText is [text.ReadFile] for a file of a layer's folder.
func ReadText(folder fs.FS, file, shownAs string) (string, error) {
	info, err := fs.Stat(folder, file)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > strict.MaxSize) {
		return "", fmt.Errorf("%s is not a text file of at most %d bytes; mend or remove it", shownAs, strict.MaxSize)
	}
	data, err := fs.ReadFile(folder, file)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w; mend or remove it", shownAs, err)
	}
	return text.Decode(data)
}
