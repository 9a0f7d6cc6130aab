// Goalhost keeps a coding agent working until its goal is proved, and says why
// whenever a run ends any other way.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/text"
)

// app is the process's surroundings, passed to every command.
type app struct {
	env            env.Env
	stdin          io.Reader
	stdout, stderr io.Writer
	// goalID is the --goal flag.
	goalID string
}

// exitCode ends a command that has already said why.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func main() {
	a := &app{env: os.Environ(), stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.run(os.Args[1:]))
}

// run never returns 2, which agents read as "keep going".
func (a *app) run(args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(context.Background())
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(a.stderr, "goalhost:", text.Clean(err.Error()))
		return 1
	}
	return 0
}
