// Command licence-headers is a WASM gate: every source file starts with a licence header.
package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(gate) }

var gate = sdk.Gate("licence-headers", "every source file starts with a licence header", judge)

// config is the gate's `with` table.
type config struct {
	Header     string   `json:"header"`
	Extensions []string `json:"extensions"`
}

// Validate runs at arming, so a mistake is found before the agent starts.
func (c *config) Validate() error {
	if c.Header == "" || len(c.Extensions) == 0 {
		return errors.New(`header or extensions is missing; write with = { header = "SPDX", extensions = [".go"] }`)
	}
	return nil
}

func judge(_ context.Context, req *sdk.Request, c config) (sdk.Result, error) {
	var checked int
	var missing []string
	err := fs.WalkDir(req.Project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isForeign(entry.Name()):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !slices.Contains(c.Extensions, path.Ext(name)):
			return nil
		}
		checked++
		start, err := readStart(req.Project, name)
		if !bytes.Contains(start, []byte(c.Header)) {
			missing = append(missing, name)
		}
		return err
	})
	if err != nil {
		return sdk.Result{}, err
	}
	if len(missing) == 0 {
		return sdk.Pass("%d of %d files have the header", checked, checked), nil
	}
	return sdk.Fail("no licence header in %d of %d files", len(missing), checked).
		WithDetail(strings.Join(missing[:min(len(missing), 20)], "\n")).
		WithMeasure(float64(len(missing))).
		WithFix("Start each file with a comment that holds " + c.Header + "."), nil
}

func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "vendor" || folder == "node_modules"
}

func readStart(project fs.FS, name string) ([]byte, error) {
	file, err := project.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, 512))
}
