package author

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin/scaffold"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/version"
	"github.com/goalhost/goalhost/sdk"
)

var (
	//go:embed template/bundle.toml
	manifestTemplate string
	//go:embed template/plugin.toml
	pluginTemplate string
)

const keepLineEnds = "# The digest and the signature cover the line ends, so git must not convert them.\n* -text\n"

// New writes a bundle that builds as it is into dir, which must be new or
// empty. It has a gate, a policy with its test and, if asked, a WASM gate in Go.
func New(dir, name string, withPlugin bool) error {
	if err := bundle.Name(name).Validate(); err != nil {
		return err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; pick another name, or another folder with --dir", dir)
	}
	manifest := manifestTemplate
	if withPlugin {
		manifest += pluginTemplate
		if err := scaffold.New(filepath.Join(dir, "src"), name+"-rules", sdk.OpGate, goal.WASM); err != nil {
			return err
		}
	}
	if _, err := policy.Scaffold(filepath.Join(dir, bundle.PolicyDir), "rules"); err != nil {
		return err
	}
	manifest = strings.NewReplacer("NAME", name, "VERSION", version.Number).Replace(manifest)
	return errors.Join(
		os.WriteFile(filepath.Join(dir, bundle.ManifestFile), []byte(manifest), 0o644),
		os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*.tar.gz\n*.key\n"), 0o644),
		os.WriteFile(filepath.Join(dir, ".gitattributes"), []byte(keepLineEnds), 0o644),
	)
}
