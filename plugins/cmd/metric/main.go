// Command metric serves the gate type metric as a plugin.
package main

import (
	"github.com/goalhost/goalhost/plugins/gates/metric"
	"github.com/goalhost/goalhost/sdk/serve"
)

func main() { serve.Main(metric.Gate()) }
