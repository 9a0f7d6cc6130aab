// Command tests serves the gate type tests as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/tests"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(tests.Gate()) }
