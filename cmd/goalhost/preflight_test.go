package main

import (
	"net"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["takeport"] = takePort }

// takePort, as in `takeport PORT`, names a loopback port in a variable and holds it
// until the script ends. Negated, it names one that is free.
func takePort(ts *testscript.TestScript, free bool, args []string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	ts.Setenv(args[0], port)
	ts.Defer(func() { _ = listener.Close() })
	if free {
		ts.Check(listener.Close())
	}
}
