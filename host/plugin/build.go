package plugin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// ProcessTag is the build tag under which a new WASM project builds as a native plugin.
const ProcessTag = "goplugin"

// FileName is the usual name of a plugin built for a runtime.
func FileName(name string, r goal.Runtime) string {
	switch {
	case r == goal.WASM:
		return name + ".wasm"
	case runtime.GOOS == "windows":
		return name + ".exe"
	}
	return name
}

// CheckSource refuses a folder that holds nothing to build.
func CheckSource(dir string) error {
	if sources, _ := fs.Glob(os.DirFS(dir), "*.go"); len(sources) == 0 {
		return fmt.Errorf("%s holds no Go source; name a folder that `goalhost plugin new` wrote", dir)
	}
	return nil
}

// Build compiles the Go main package in dir to the file out. The same source and
// toolchain give the same bytes wherever dir is, so digests and consent carry over.
// A native plugin is built for the GOOS and GOARCH of environ.
func Build(ctx context.Context, environ env.Env, dir string, r goal.Runtime, out string) error {
	out, err := filepath.Abs(out)
	if err != nil {
		return err
	}
	if err := CheckSource(dir); err != nil {
		return err
	}
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out}
	// A workspace around the project does not list the plugin's module.
	environ = environ.With("CGO_ENABLED", "0").With("GOWORK", "off")
	if r == goal.WASM {
		environ = environ.With("GOOS", "wasip1").With("GOARCH", "wasm")
	} else {
		args = append(args, "-tags="+ProcessTag)
	}
	cmd := exec.CommandContext(ctx, "go", append(args, ".")...)
	cmd.Dir, cmd.Env = dir, environ
	output, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("go is not on PATH; install Go to build a plugin")
	}
	if err != nil {
		return fmt.Errorf("the plugin in %s does not build (%w); mend what Go reports:\n%s", dir, err, text.Clip(strings.TrimSpace(string(output)), 8000))
	}
	return nil
}

// RuntimeOf tells a built plugin's runtime by its file's name.
func RuntimeOf(file string) goal.Runtime {
	if strings.EqualFold(filepath.Ext(file), ".wasm") {
		return goal.WASM
	}
	return goal.Process
}
