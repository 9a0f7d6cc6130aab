package starter

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// stack is a preset that fits the project, and the folders that it would fit.
type stack struct {
	preset string
	dirs   []string
}

// detect looks in the root and, failing that, two levels down, where a monorepo keeps its packages.
func detect(project fs.FS) []stack {
	for _, levels := range [][]string{{""}, {"*/", "*/*/"}} {
		var stacks []stack
		for _, known := range []struct {
			preset  string
			markers []string
		}{
			{"go", []string{"go.mod"}},
			{"node", []string{"package.json"}},
			{"python", []string{"pyproject.toml", "setup.py", "pytest.ini", "requirements.txt"}},
			{"rust", []string{"Cargo.toml"}},
		} {
			if dirs := foldersWith(project, levels, known.markers); len(dirs) > 0 {
				stacks = append(stacks, stack{known.preset, dirs})
			}
		}
		if len(stacks) > 0 {
			return stacks
		}
	}
	return nil
}

func foldersWith(project fs.FS, levels, markers []string) []string {
	var dirs []string
	for _, level := range levels {
		for _, marker := range markers {
			found, _ := fs.Glob(project, level+marker)
			for _, file := range found {
				if dir := path.Dir(file); isOwnCode(dir) && !slices.Contains(dirs, dir) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	return dirs
}

func isOwnCode(dir string) bool {
	others := []string{"node_modules", "vendor", "third_party", "testdata", "examples", "docs", "venv", "target"}
	return dir == "." || !slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool {
		return strings.HasPrefix(name, ".") || slices.Contains(others, name)
	})
}
