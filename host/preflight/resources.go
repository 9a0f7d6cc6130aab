package preflight

import (
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// probeTimeout bounds the system tools that list processes and simulators.
const probeTimeout = 20 * time.Second

// probeResources finds the state of each resource that the goal declares.
func probeResources(ctx context.Context, c goal.Contract, others []goal.Contract) []sdk.Resource {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	processes := sync.OnceValues(func() ([]process, error) { return listProcesses(ctx) })

	resources := declared(c.Resources)
	for i, r := range resources {
		var err error
		switch r.Kind {
		case "port":
			r.Busy, err = probePort(ctx, r.Name)
		case "process":
			r.Busy, err = probeProcess(r.Name, processes)
		case "simulator":
			r.Busy, err = probeSimulator(ctx, r.Name, c.Path, processes)
		}
		if err != nil {
			r.Unknown = err.Error()
		}
		for _, other := range others {
			if slices.Contains(declared(other.Resources), resources[i]) {
				r.HeldBy = other.ID
			}
		}
		resources[i] = r
	}
	return resources
}

func declared(r sdk.Resources) []sdk.Resource {
	var resources []sdk.Resource
	for _, port := range r.Ports {
		resources = append(resources, sdk.Resource{Kind: "port", Name: strconv.Itoa(port)})
	}
	for _, name := range r.Processes {
		resources = append(resources, sdk.Resource{Kind: "process", Name: name})
	}
	for _, name := range r.Simulators {
		resources = append(resources, sdk.Resource{Kind: "simulator", Name: name})
	}
	return resources
}

// probePort binds the port on loopback for an instant, and connects to nothing.
// Dev servers that listen on "localhost" may have taken only its IPv6 address.
func probePort(ctx context.Context, port string) (busy string, err error) {
	for _, host := range []string{"127.0.0.1", "::1"} {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
		switch {
		case err == nil:
			_ = listener.Close()
		case errors.Is(err, errPortInUse):
			return "is in use", nil
		case host == "127.0.0.1": // a machine need not have IPv6
			return "", err
		}
	}
	return "", nil
}
