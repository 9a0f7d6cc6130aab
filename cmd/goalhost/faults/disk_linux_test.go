package faults

import (
	"strings"
	"testing"
)

// fullDisk fills the state folder's file system between two stops, in a mount namespace of its own.
const fullDisk = `
mkdir -p "$GOALHOST_STATE_DIR" && mount -t tmpfs -o size=1m none "$GOALHOST_STATE_DIR" || exit 1
stop() { echo "{\"session_id\":\"s\",\"cwd\":\"$PWD\"}" | goalhost hook stop; }
goalhost arm Full --verify 'seq 9000; test -f done' --session s --max-iterations 99 --stall-after 99 >/dev/null
cat /dev/zero >"$GOALHOST_STATE_DIR/filler" 2>/dev/null
held=0
while reply=$(stop); echo "$reply" | grep -q '"block"'; do held=$((held + 1)); done
echo "$reply"
rm "$GOALHOST_STATE_DIR/filler"
goalhost status --json | grep -q "\"iteration\":$held," && echo every held turn was counted
goalhost resume >/dev/null
touch done
stop
goalhost log >/dev/null && echo the ledger is whole
`

func TestAFullDiskEndsTheTurnWithAMessageAndLosesNothing(t *testing.T) {
	w := newWorld(t)
	if _, err := w.Run("unshare", "--map-root-user", "--mount", "true"); err != nil {
		t.Skipf("needs a mount namespace: %v", err)
	}
	w.Env = w.Env.With("GOALHOST_STATE_DIR", w.Home+"/state")
	output, err := w.Run("unshare", "--map-root-user", "--mount", "sh", "-c", fullDisk)
	w.must(err)
	for _, want := range []string{"no space left on device", "every held turn was counted", "is met", "the ledger is whole"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
}
