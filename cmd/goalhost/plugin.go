package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/plugin/scaffold"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/plugins"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

func (a *app) pluginCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:     "plugin",
		Short:   "Write, build and try your own gates, checks and policies",
		Example: "  goalhost plugin new house\n  goalhost plugin build house\n  goalhost plugin run house/house.wasm",
	}, a.pluginNewCommand(), a.pluginBuildCommand(), a.pluginRunCommand(), a.pluginListCommand(), pluginServeCommand())
}

func (a *app) pluginNewCommand() *cobra.Command {
	var kind, runtime, dir string
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a Go project for a plugin, with a test",
		Example: "  goalhost plugin new house\n  goalhost plugin new db-up --kind preflight --runtime process --dir tools/db-up",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.newPlugin(args[0], sdk.Op(kind), runtime, cmp.Or(dir, args[0]))
		},
	}
	cmd.Flags().StringVar(&kind, "kind", string(sdk.OpGate), "gate, preflight or policy")
	cmd.Flags().StringVar(&runtime, "runtime", string(goal.WASM), "wasm (sandboxed), or process for work that needs programs or the network")
	cmd.Flags().StringVar(&dir, "dir", "", "the `folder` to write (default: NAME)")
	return cmd
}

func (a *app) newPlugin(name string, kind sdk.Op, runtimeName, dir string) error {
	runtime, err := parseRuntime(runtimeName)
	if err := cmp.Or(err, checkKind(kind)); err != nil {
		return err
	}
	e, err := a.engine()
	if err != nil {
		return err
	}
	if e.IsBuiltIn(name) {
		return fmt.Errorf("%s is a built-in type; pick another name", name)
	}
	built := filepath.Join(dir, plugin.FileName(name, runtime))
	if err := scaffold.New(dir, name, kind, runtime); err != nil {
		return err
	}
	goTool := "go"
	if _, err := os.Stat(filepath.Join(e.Checkout.Root, "go.work")); err == nil {
		goTool = "GOWORK=off go" // The workspace does not list the plugin's module.
	}
	a.printf(`Wrote %[1]s. Put your rule in its main.go, then:

  %[2]s -C %[1]s test
  goalhost plugin build %[1]s
  goalhost plugin run %[3]s

To use it, add this to .goalhost/config.toml:

%[4]s`, shell.Quote(dir), goTool, shell.Quote(built), scaffold.ConfigLines(name, kind, runtime, pathInConfig(e, built)))
	return nil
}

// pathInConfig names a file as config.toml does: from the project's root, if it is inside.
func pathInConfig(e *engine.Engine, path string) string {
	path = e.Absolute(path)
	if rel, inside := checkout.Within(e.Checkout.Root, path); inside {
		return rel
	}
	return path
}

func (a *app) pluginBuildCommand() *cobra.Command {
	var runtimeName, out string
	cmd := &cobra.Command{
		Use:     "build [DIR]",
		Short:   "Compile a Go plugin to a WASM module or a native program",
		Example: "  goalhost plugin build house\n  goalhost plugin build house --runtime process -o tools/house",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			name, runtime := scaffold.Read(dir)
			runtime, err := parseRuntime(cmp.Or(runtimeName, string(runtime)))
			if err != nil {
				return err
			}
			out = cmp.Or(out, filepath.Join(dir, plugin.FileName(name, runtime)))
			if err := plugin.CheckSource(dir); err != nil {
				return err
			}
			fmt.Fprintln(a.stderr, "Building", text.Clean(name), "with Go; the first time takes a while.")
			if err := plugin.Build(cmd.Context(), a.env, dir, runtime, out); err != nil {
				return err
			}
			a.printf("Built %s", out)
			return nil
		},
	}
	cmd.Flags().StringVar(&runtimeName, "runtime", "", "wasm or process (default: the one that the project was written for)")
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `file` to write (default: DIR/NAME.wasm, or DIR/NAME)")
	return cmd
}

func checkKind(kind sdk.Op) error {
	if kind != sdk.OpGate && kind != sdk.OpPreflight && kind != sdk.OpPolicy {
		return fmt.Errorf("unknown kind %q; use gate, preflight or policy", kind)
	}
	return nil
}

func parseRuntime(name string) (goal.Runtime, error) {
	if runtime := goal.Runtime(name); runtime == goal.WASM || runtime == goal.Process {
		return runtime, nil
	}
	return "", fmt.Errorf("unknown runtime %q; use wasm or process", name)
}

// pluginServeCommand is how goalhost starts a first-party plugin as a go-plugin process.
func pluginServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "serve NAME",
		Short:   "Serve a first-party plugin to the goalhost that started this one",
		Example: "  goalhost plugin serve judge",
		Hidden:  true,
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			for _, handler := range plugins.Served() {
				if handler.Name == args[0] {
					serve.Main(handler)
					return nil
				}
			}
			return fmt.Errorf("this goalhost serves no plugin %q; see `goalhost plugin list`", args[0])
		},
	}
}
