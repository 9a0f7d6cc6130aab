// Command exit serves the gate type exit as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/exit"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(exit.Gate()) }
