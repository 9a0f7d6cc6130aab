// Package plugins lists the first-party plugins that the goalhost binary carries.
// Each also builds as a module of its own, from its folder under cmd.
package plugins

import (
	"slices"

	"github.com/goalhost/goalhost/plugins/gates/exit"
	"github.com/goalhost/goalhost/plugins/gates/files"
	"github.com/goalhost/goalhost/plugins/gates/integrity"
	"github.com/goalhost/goalhost/plugins/gates/judge"
	"github.com/goalhost/goalhost/plugins/gates/metric"
	"github.com/goalhost/goalhost/plugins/gates/tests"
	"github.com/goalhost/goalhost/plugins/preflight"
	"github.com/goalhost/goalhost/sdk"
)

// Linked returns the handlers that run inside goalhost.
func Linked() sdk.Module {
	return slices.Concat(
		// Gate types.
		sdk.Module{exit.Gate(), tests.Gate(), files.Gate(), metric.Gate(), integrity.Gate()},

		// Preflight checks.
		preflight.Module(),
	)
}

// Served returns the handlers that start programs or use the network. goalhost
// runs each in a process of its own, with the user's whole environment.
func Served() sdk.Module {
	return sdk.Module{judge.Gate()}
}
