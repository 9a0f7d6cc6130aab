package install_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/goalhost/goalhost/host/scratch"
)

func writeBundle(t *testing.T, space *scratch.Space, name string, patch int) {
	manifest := fmt.Sprintf("name = %q\nversion = '1.0.%d'\ndescription = 'd'\ngrants.commands = true\ngates = [{ name = 'g', run = 'test %[2]d' }]", name, patch)
	if err := space.Write(name+"/bundle.toml", manifest); err != nil {
		t.Fatal(err)
	}
}

// GOALHOST_TEST_KILLS sets the number of kills.
func TestAKilledInstallLeavesTheOldBundleOrTheNew(t *testing.T) {
	kills, _ := strconv.Atoi(os.Getenv("GOALHOST_TEST_KILLS"))
	space, err := scratch.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	writeBundle(t, space, "acme", 0)
	start := time.Now()
	if _, err := space.Run("goalhost", "bundle", "install", "acme", "--yes"); err != nil {
		t.Fatal(err)
	}
	whole, random, installed, cutShort := time.Since(start), rand.New(rand.NewPCG(1, 1)), 0, 0
	for patch := 1; patch <= cmp.Or(kills, 25); patch++ {
		writeBundle(t, space, "acme", patch)
		cmd := space.Command(t.Context(), "goalhost", "bundle", "install", "acme", "--yes")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Float64() * float64(whole)))
		_ = cmd.Process.Kill()
		acknowledged := cmd.Wait() == nil
		verified, err := space.Run("goalhost", "bundle", "verify")
		switch {
		case err == nil && strings.HasPrefix(verified, fmt.Sprintf("acme 1.0.%d:", patch)):
			installed = patch
		case err == nil && !acknowledged && strings.HasPrefix(verified, fmt.Sprintf("acme 1.0.%d:", installed)):
			cutShort++
		default:
			t.Fatalf("after kill %d, with 1.0.%d installed before: %s %v", patch, installed, verified, err)
		}
	}
	t.Logf("%d installs were cut short", cutShort)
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
