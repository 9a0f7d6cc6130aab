package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/starter"
)

func (a *app) initCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a short config for this project's stack",
		Long: "Write .goalhost/config.toml for the stack found, and the ignore rules. A config that is there stays as it is.\n" +
			"The commands and limits of goal-loop's .cursor/goal/defaults.json are taken over.",
		Example: "  goalhost init\n  goalhost init --dry-run",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.initProject(dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be written, and write nothing")
	return cmd
}

func (a *app) initProject(dryRun bool) error {
	e, err := a.engine()
	if err != nil {
		return err
	}
	plan, err := starter.New(e.Checkout.Root)
	if err == nil && !dryRun {
		err = plan.Apply()
	}
	if err != nil {
		return err
	}
	for _, note := range plan.Notes {
		a.printf("%s", note)
	}
	for _, addition := range plan.Additions {
		if dryRun {
			a.printf("\nWould write to %s:\n%s", addition.File, addition.Text)
		} else {
			a.printf("Wrote %s", addition.File)
		}
	}
	if !dryRun {
		a.printf(`Next: goalhost arm "OBJECTIVE"`)
	}
	return nil
}

func (a *app) configCommand() *cobra.Command {
	var flags config.Flags
	var schema bool
	cmd := &cobra.Command{
		Use:     "config",
		Short:   "Check the config, and print it as merged, with where each gate came from",
		Example: "  goalhost config\n  goalhost config --preset go --set dir=api\n  goalhost config --schema > goalhost.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if schema {
				return a.printIndented(layer.Schema())
			}
			e, err := a.engine()
			if err != nil {
				return err
			}
			merged, err := config.Load(e.Checkout.Root, a.env, flags)
			if err != nil {
				return err
			}
			merged.Gates, merged.Checks = e.MaskGates(merged.Gates), e.MaskGates(merged.Checks)
			return a.printIndented(merged)
		},
	}
	cmd.Flags().StringArrayVar(&flags.Presets, "preset", nil, "the `name` of a preset to add")
	cmd.Flags().StringArrayVar(&flags.Set, "set", nil, "a preset's parameter, as `key=value`")
	cmd.Flags().BoolVar(&schema, "schema", false, "print the JSON schema of a config file")
	return cmd
}

// printIndented writes JSON for a person to read, so a command's && stays as it was typed.
func (a *app) printIndented(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
