// Package scaffold writes a new plugin's project, which builds and tests on its own.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/sdk"
)

//go:embed template
var templates embed.FS

// processMark is the line of main.go that makes `goalhost plugin build` choose the native runtime.
const processMark = "//goalhost:runtime process\n"

// New writes the project of a plugin of one kind into dir, which must be new or empty.
func New(dir, name string, kind sdk.Op, runtime goal.Runtime) error {
	if !regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`).MatchString(name) {
		return fmt.Errorf("%q cannot name a plugin; use up to 64 lower-case letters, digits, - and _, starting with a letter", name)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; pick another name, or another folder with --dir", dir)
	}
	files, err := project(name, kind, runtime)
	if err != nil {
		return err
	}
	for path, content := range files {
		if err := write(filepath.Join(dir, path), content); err != nil {
			return fmt.Errorf("%w; pick a folder that you can write with --dir", err)
		}
	}
	return nil
}

// Read returns the name of the plugin in dir, and the runtime that it was written
// for. One that [New] did not write is named after its folder.
func Read(dir string) (name string, runtime goal.Runtime) {
	goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	absolute, _ := filepath.Abs(dir)
	name = filepath.Base(absolute)
	if match := regexp.MustCompile(`(?m)^module plugins\.example/([\w-]+)`).FindSubmatch(goMod); match != nil {
		name = string(match[1])
	}
	source, _ := os.ReadFile(filepath.Join(dir, "main.go"))
	if bytes.Contains(source, []byte(strings.TrimSpace(processMark))) {
		return name, goal.Process
	}
	return name, goal.WASM
}

// ConfigLines are what config.toml needs to use the plugin that was built at path.
func ConfigLines(name string, kind sdk.Op, runtime goal.Runtime, path string) string {
	key := map[goal.Runtime]string{goal.WASM: "wasm", goal.Process: "exec"}[runtime]
	table := map[sdk.Op]string{sdk.OpGate: "gates", sdk.OpPreflight: "preflight", sdk.OpPolicy: "policies"}[kind]
	return fmt.Sprintf("[plugins.%[1]s]\n%[2]s = %[3]q\n\n[[%[4]s]]\nname = %[1]q\ntype = %[1]q", name, key, filepath.ToSlash(path), table)
}

func project(name string, kind sdk.Op, runtime goal.Runtime) (map[string]string, error) {
	files, err := sdkCopy(runtime)
	if err != nil {
		return nil, err
	}
	mark := ""
	if runtime == goal.Process {
		mark = processMark
	}
	fill := strings.NewReplacer("{{name}}", name, "{{runtime}}\n", mark)
	for path, template := range map[string]string{
		"main.go": string(kind) + ".go", "main_test.go": string(kind) + "_test.go",
		"go.mod": "go.mod", "go.sum": "go.sum", ".gitignore": "gitignore", ".sdk/go.mod": "sdk.mod",
	} {
		content, err := templates.ReadFile("template/" + template + ".txt")
		if err != nil {
			return nil, err
		}
		files[path] = fill.Replace(string(content))
	}
	return files, nil
}

// sdkCopy returns the SDK as the module .sdk. In a WASM project go-plugin moves
// behind a build tag, so that `go test` has nothing to download.
func sdkCopy(runtime goal.Runtime) (map[string]string, error) {
	retag := strings.NewReplacer()
	if runtime == goal.WASM {
		retag = strings.NewReplacer("//go:build wasip1", "//go:build !"+plugin.ProcessTag, "//go:build !wasip1", "//go:build "+plugin.ProcessTag)
	}
	files := map[string]string{}
	err := fs.WalkDir(sdk.Source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "source.go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := sdk.Source.ReadFile(path)
		files[".sdk/sdk/"+path] = retag.Replace(string(source))
		return err
	})
	return files, err
}

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
