package manual

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/goalhost/goalhost/host/scratch"
)

// fixture is what a page needs beyond its own text. The package's comment lists its parts.
type fixture struct {
	setup      string
	foreign    []string
	files      []txtar.File
	directions []direction
}

// direction applies to each step that begins with its prefix.
type direction struct{ verb, prefix, body string }

func (d direction) appliesTo(s step) bool { return strings.HasPrefix(s.text, d.prefix) }

func readFixture(t *testing.T, p page) fixture {
	var f fixture
	for _, name := range []string{"common", strings.TrimSuffix(p.name, ".md")} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		must(t, err)
		for _, file := range archive.Files {
			f.add(file)
		}
	}
	return f
}

func (f *fixture) add(file txtar.File) {
	switch verb, prefix, _ := strings.Cut(file.Name, ": "); verb {
	case "setup":
		f.setup += string(file.Data)
	case "foreign":
		f.foreign = strings.Fields(string(file.Data))
	case "before", "instead", "skip":
		f.directions = append(f.directions, direction{verb, prefix, string(file.Data)})
	default:
		f.files = append(f.files, file)
	}
}

// layOut writes the fixture's files into a new scratch space, and commits the project.
func (f *fixture) layOut(t *testing.T) *scratch.Space {
	space, err := scratch.New(t.TempDir())
	must(t, err)
	dir := filepath.Dir(space.Project)
	for _, file := range f.files {
		path := filepath.Join(dir, file.Name)
		must(t, space.Write(path, string(file.Data)))
		if strings.HasPrefix(string(file.Data), "#!") {
			must(t, os.Chmod(path, 0o755))
		}
	}
	must(t, space.Commit("Start"))
	space.Env = space.Env.
		With("PATH", filepath.Join(dir, "bin")+string(filepath.ListSeparator)+space.Env.Get("PATH")).
		With("CHECKOUT", checkout(t)).
		With("PROJECT", space.Project).
		With("SNIPPET", filepath.Join(dir, "snippet"))
	return space
}
