package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

func (a *app) pluginRunCommand() *cobra.Command {
	var probe engine.Probe
	var with string
	var yes bool
	cmd := &cobra.Command{
		Use:   "run WHAT",
		Short: "Ask a plugin about this project now, and show the request and the response",
		Long: "Ask a plugin about this project now, and show the request and the response as one JSON object.\n" +
			"WHAT is a configured gate, check or policy, a type, or the path of a built plugin.\n" +
			"What is not committed stands for the changes since arming. The plugin's log goes to stderr.",
		Example: "  goalhost plugin run house/house.wasm --with '{\"forbid\": \"TODO\"}'\n  goalhost plugin run tests --run 'go test -json ./...'",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			if with != "" {
				if probe.With = json.RawMessage(with); json.Unmarshal(probe.With, new(map[string]any)) != nil {
					return fmt.Errorf(`--with %s is not a JSON object; write it as --with '{"key": "value"}'`, with)
				}
			}
			if probe.Op != "" {
				if err := checkKind(probe.Op); err != nil {
					return err
				}
			}
			probe.What, probe.Consent = args[0], a.consent(yes)
			probe.Log = func(stderr string) {
				fmt.Fprintln(a.stderr, text.Clean(secret.From(a.env).Mask(strings.TrimSpace(stderr))))
			}
			return a.showExchange(e.Try(cmd.Context(), probe))
		},
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&probe.Op), "kind", "", "gate, preflight or policy (default: what the plugin says it is)")
	flags.StringVar(&probe.Handler, "name", "", "the handler, where a module holds several")
	flags.StringVar(&with, "with", "", "the plugin's config, as a `JSON` object")
	flags.StringVar(&probe.Run, "run", "", "a `command` whose outcome the plugin judges")
	flags.BoolVar(&yes, "yes", false, "consent to a native plugin without being asked")
	return cmd
}

func (a *app) showExchange(x engine.Exchange, failure error) error {
	if x.Request == nil {
		return failure
	}
	if failure != nil {
		x.Response = sdk.Response{Error: failure.Error()}
	}
	shown, err := json.MarshalIndent(x, "", "  ")
	if err != nil {
		return err
	}
	a.printf("%s", secret.From(a.env).Mask(string(shown)))
	if status := x.Response.Status; failure == nil && (status == sdk.StatusFail || status == sdk.StatusBlocked) {
		return exitCode(1)
	}
	return failure
}
