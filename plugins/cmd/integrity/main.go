// Command integrity serves the gate type integrity as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/integrity"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(integrity.Gate()) }
