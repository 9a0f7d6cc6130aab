package author

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/plugins"
)

func TestEachShippedPresetBuildsAsAnyonesBundleDoes(t *testing.T) {
	for _, name := range bundle.BuiltInNames() {
		embedded, err := bundle.OpenBuiltIn(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		built, err := Builder{Dir: filepath.Join("../../../plugins/bundles", name), BuiltIn: plugins.Linked(), Progress: io.Discard}.Build(t.Context())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if string(built.Name) != name || built.Digest != embedded.Digest {
			t.Errorf("%s builds as %s %s, and is embedded as %s", name, built.Name, built.Digest, embedded.Digest)
		}
	}
}
