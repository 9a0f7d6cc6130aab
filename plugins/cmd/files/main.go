// Command files serves the gate type files as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/files"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(files.Gate()) }
