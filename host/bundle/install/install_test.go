package install_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/goalhost/goalhost/host/scratch"
)

func writeBundle(t *testing.T, space *scratch.Space, name string, patch int) {
	manifest := fmt.Sprintf("name = %q\nversion = '1.0.%d'\ndescription = 'd'\ngrants.commands = true\ngates = [{ name = 'g', run = 'test %[2]d' }]", name, patch)
	if err := space.Write(name+"/bundle.toml", manifest); err != nil {
		t.Fatal(err)
	}
}

func TestInstallsAtOnceAreAllPinned(t *testing.T) {
	space, err := scratch.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	const count = 6
	var installs errgroup.Group
	for i := range count {
		name := fmt.Sprint("b", i)
		writeBundle(t, space, name, i)
		installs.Go(func() error {
			_, err := space.Run("goalhost", "bundle", "install", name, "--yes")
			return err
		})
	}
	if err := installs.Wait(); err != nil {
		t.Fatal(err)
	}
	if verified, err := space.Run("goalhost", "bundle", "verify"); err != nil || strings.Count(verified, "sha256:") != count {
		t.Errorf("got %s, %v", verified, err)
	}
}
