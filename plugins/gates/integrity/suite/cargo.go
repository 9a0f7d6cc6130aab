package suite

import (
	"cmp"
	"path"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// cargoTarget is the table of a library, a binary or a test in Cargo.toml.
type cargoTarget struct {
	Name, Path       string
	Test, Harness    *bool
	RequiredFeatures []string `toml:"required-features"`
}

// cargoSelections returns the settings that keep `cargo test` from a target's tests.
func cargoSelections(config, src string) []selection {
	var manifest struct {
		Package   struct{ Name string }
		Lib       cargoTarget
		Bin, Test []cargoTarget
		Features  struct{ Default []string }
	}
	_ = toml.Unmarshal([]byte(src), &manifest) // a broken manifest fails the gate itself
	var found []selection
	hide := func(key string, patterns ...string) {
		found = append(found, selection{config, key, rust, patterns, true})
	}
	read := func(t cargoTarget, usual ...string) {
		if t.Path != "" {
			usual = []string{"/" + t.Path}
		}
		if t.Test != nil && !*t.Test {
			hide("test = false", usual...)
		}
		if t.Harness != nil && !*t.Harness {
			hide("harness = false", usual...)
		}
		if slices.ContainsFunc(t.RequiredFeatures, func(f string) bool { return !slices.Contains(manifest.Features.Default, f) }) {
			hide("required-features", usual...)
		}
	}
	// A library's tests are in its modules too.
	manifest.Lib.Path = path.Dir(cmp.Or(manifest.Lib.Path, "src/lib.rs"))
	read(manifest.Lib)
	for _, t := range manifest.Bin {
		if t.Name == manifest.Package.Name {
			t.Path = cmp.Or(t.Path, "src/main.rs")
		}
		read(t, "src/bin/"+t.Name+".rs", "src/bin/"+t.Name)
	}
	for _, t := range manifest.Test {
		read(t, "tests/"+t.Name+".rs", "tests/"+t.Name)
	}
	return found
}
