package main

import (
	"cmp"
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/install"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/text"
)

func (b *bundler) listCommand() *cobra.Command {
	var asJSON bool
	cmd := b.run(&cobra.Command{
		Use:     "list",
		Short:   "List the presets that this project can use",
		Example: "  goalhost bundle list\n  goalhost bundle list --json",
		Args:    cobra.NoArgs,
	}, func(*cobra.Command, []string) error {
		rows, err := b.Survey()
		if err != nil {
			return err
		}
		if asJSON {
			return b.printJSON(rows)
		}
		table := tabwriter.NewWriter(b.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tVERSION\tSCOPE\tDESCRIPTION")
		for _, row := range rows {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", row.Name, row.Version, row.Scope, text.Line(cmp.Or(row.Problem, row.Description), 200))
		}
		return table.Flush()
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON list")
	return cmd
}

func (b *bundler) showCommand() *cobra.Command {
	return b.run(&cobra.Command{
		Use:     "show NAME|PATH",
		Short:   "Show a bundle's parameters and all that it would run",
		Example: "  goalhost bundle show go\n  goalhost bundle show ./acme-1.0.0.tar.gz",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, args []string) error {
		return b.Inspect(cmd.Context(), args[0], b.dir, func(found *bundle.Bundle, pin bundle.Pin) error {
			install.Describe(b.stdout, found, pin)
			return nil
		})
	})
}

func (b *bundler) verifyCommand() *cobra.Command {
	cmd := b.run(&cobra.Command{
		Use:     "verify [NAME|PATH]",
		Short:   "Check bundles against their digests and signatures",
		Example: "  goalhost bundle verify\n  goalhost bundle verify ./acme-1.0.0.tar.gz --key acme.pub",
		Args:    cobra.MaximumNArgs(1),
	}, b.verify)
	b.keyFlag(cmd)
	return cmd
}

func (b *bundler) verify(cmd *cobra.Command, args []string) error {
	key, err := signing.PublicKey(b.key)
	if err != nil {
		return err
	}
	report := func(found *bundle.Bundle, pin bundle.Pin) error {
		if err := signing.Verify(found, key); err != nil {
			return err
		}
		b.printf("%s %s: %s, signature: %s", found.Name, found.Version, found.Digest, install.Signature(found, cmp.Or(key, pin.Key)))
		return nil
	}
	if len(args) > 0 {
		return b.Inspect(cmd.Context(), args[0], b.dir, report)
	}
	return b.each(cmd.Context(), nil, func(_ context.Context, listing bundle.Listing) error {
		found, err := b.Verify(listing)
		if err != nil {
			return err
		}
		return report(found, listing.Pin)
	})
}
