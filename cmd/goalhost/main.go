// Goalhost keeps a coding agent working until its goal is proved, and says why
// whenever a run ends any other way.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/goalhost/goalhost/host/text"
)

// exitCode ends a command that has already said why.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func main() {
	// A crash would otherwise exit 2, which agents read as "keep going".
	debug.SetTraceback("crash")
	// Most calls end before they have allocated 16 MB, and so never collect.
	debug.SetGCPercent(400)
	a := &app{env: os.Environ(), stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.run(os.Args))
}

// run never returns 2, which agents read as "keep going".
func (a *app) run(argv []string) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Listening would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// The first signal asks the work to end; a second ends the process.
	context.AfterFunc(ctx, stop)
	if name, ok := calledHook(argv[1:]); ok {
		a.hook(ctx, name, argv)
		return 0
	}
	return a.execute(ctx, argv[1:])
}

func (a *app) execute(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(a.stderr, "goalhost:", text.Clean(err.Error()))
		return 1
	}
	return 0
}
