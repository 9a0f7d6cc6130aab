package preflight

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
)

// probeSimulator knows Android's emulators by their processes, and asks Xcode about Apple's.
func probeSimulator(ctx context.Context, name, path string, processes func() ([]process, error)) (busy string, err error) {
	running, err := processes()
	if err != nil {
		return "", err
	}
	for _, p := range running {
		if slices.Contains(p.args, "@"+name) || slices.Contains(p.args, "-avd") && slices.Contains(p.args, name) {
			return p.busy(), nil
		}
	}
	xcrun := shell.LookPath(env.Env{}.With("PATH", path), "xcrun")
	if xcrun == "" {
		return "", errors.New("no emulator of that name runs, and there is no xcrun to ask")
	}
	devices, err := appleDevices(ctx, xcrun)
	if err != nil {
		return "", fmt.Errorf("`xcrun simctl list` failed: %w", err)
	}
	for _, d := range devices {
		if (strings.EqualFold(d.Name, name) || strings.EqualFold(d.UDID, name)) && d.State != "Shutdown" {
			return "is " + strings.ToLower(d.State), nil
		}
	}
	return "", nil
}

type device struct {
	Name  string `json:"name"`
	UDID  string `json:"udid"`
	State string `json:"state"`
}

func appleDevices(ctx context.Context, xcrun string) ([]device, error) {
	output, err := exec.CommandContext(ctx, xcrun, "simctl", "list", "devices", "--json").Output()
	if err != nil {
		return nil, err
	}
	var list struct {
		ByRuntime map[string][]device `json:"devices"`
	}
	err = json.Unmarshal(output, &list)
	return slices.Concat(slices.Collect(maps.Values(list.ByRuntime))...), err
}
