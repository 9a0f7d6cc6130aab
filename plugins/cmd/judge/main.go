// Command judge serves the gate type judge as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/judge"
	"github.com/goalhost/goalhost/sdk/serve"
)

//goalhost:runtime process
func main() { serve.Main(judge.Gate()) }
