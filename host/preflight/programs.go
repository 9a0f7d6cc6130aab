package preflight

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/sdk"
)

// missingPrograms looks for each gate's programs as its shell would, and starts none.
func missingPrograms(c goal.Contract, items []goal.Item) []sdk.MissingProgram {
	gates := slices.Clone(c.Gates)
	for _, item := range items {
		gates = append(gates, item.Gate())
	}
	var missing []sdk.MissingProgram
	for _, g := range gates {
		dir := filepath.Join(c.Project, g.Cwd)
		environ := env.Env{}.With("PATH", anchored(cmp.Or(g.Env["PATH"], c.Path), dir))
		for _, name := range shell.Programs(g.Run) {
			if program, found := find(name, dir, c.Project, environ); !found {
				program.Gate = g.Name
				missing = append(missing, program)
			}
		}
	}
	return missing
}

func find(name, dir, project string, environ env.Env) (program sdk.MissingProgram, found bool) {
	program.Name = name
	if filepath.Base(name) == name {
		return program, shell.LookPath(environ, name) != ""
	}
	path := anchored(name, dir)
	_, err := os.Stat(path)
	_, inside := checkout.Within(project, path)
	program.NotExecutable, program.InProject = err == nil, inside
	return program, shell.LookPath(environ, path) != ""
}

// anchored makes each relative path of a list start from dir.
func anchored(list, dir string) string {
	paths := filepath.SplitList(list)
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(dir, path)
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator))
}
