package policy

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	//go:embed scaffold/starter.rego
	starter string
	//go:embed scaffold/starter_test.rego
	starterTest string
)

// Scaffold writes a new policy and its test into dir, and returns their paths.
func Scaffold(dir, name string) ([]string, error) {
	name = strings.TrimSuffix(name, ".rego")
	if !regexp.MustCompile(`^[A-Za-z0-9][\w-]{0,63}$`).MatchString(name) || strings.HasSuffix(strings.ToLower(name), "_test") {
		return nil, fmt.Errorf("%q cannot name a policy; use up to 64 letters, digits, - and _, not ending in _test", name)
	}
	paths := []string{filepath.Join(dir, name+".rego"), filepath.Join(dir, name+"_test.rego")}
	for _, path := range paths {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s is in the way; edit it, or pick another name", path)
		}
	}
	test := strings.ReplaceAll(starterTest, "starter", strings.ToLower(strings.ReplaceAll(name, "-", "_")))
	err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(paths[0], []byte(starter), 0o644), os.WriteFile(paths[1], []byte(test), 0o644))
	if err != nil {
		return nil, fmt.Errorf("cannot write the policy: %w; check the folder's permissions", err)
	}
	return paths, nil
}
