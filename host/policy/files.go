package policy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/goal"
)

// ReadPaths reads the Rego files that paths name, or that lie in the folders that they name.
func ReadPaths(paths []string) (policies, tests []goal.RegoFile, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%w; name a Rego file, or a folder of them", err)
		}
		read := readFile
		if info.IsDir() {
			read = readFolder
		}
		morePolicies, moreTests, err := read(filepath.Clean(path))
		if err != nil {
			return nil, nil, err
		}
		policies, tests = slices.Concat(policies, morePolicies), slices.Concat(tests, moreTests)
	}
	return policies, tests, nil
}

func readFolder(dir string) (policies, tests []goal.RegoFile, err error) {
	return layer.Rego(os.DirFS(dir), filepath.ToSlash(dir))
}

func readFile(path string) (policies, tests []goal.RegoFile, err error) {
	source, err := layer.ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path), path)
	files := []goal.RegoFile{{Name: filepath.ToSlash(path), Source: source}}
	if strings.HasSuffix(strings.ToLower(path), "_test.rego") {
		return nil, files, err
	}
	return files, nil, err
}
