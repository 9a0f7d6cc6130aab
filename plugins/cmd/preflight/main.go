// Command preflight serves the built-in checks as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/preflight"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(preflight.Module()...) }
