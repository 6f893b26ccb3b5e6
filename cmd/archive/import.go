package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/internal/transfer/bundle"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

func importCommand() *cobra.Command {
	var db string
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: "Add the submissions of a bundle to an archive",
		Long: `Add the submissions of a bundle to an archive, with their history and saved games.

The whole bundle is checked first, and nothing is taken from a damaged one.
Those that the archive already has are left as they are, so it is safe to import
a bundle again.`,
		Example: "  archive export --db old.db --format bundle --out club.bundle\n  archive import club.bundle --db new.db",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			path := append(args, "-")[0]
			source, err := openFile(cmd, path)
			if err != nil {
				return err
			}
			defer closeInput(cmd, source)
			// The wrong file must not leave a new, empty archive behind.
			checked, err := bundle.Open(source)
			if err != nil {
				return fmt.Errorf("%s: %w", displayName(path), err)
			}
			defer checked.Close()
			a, err := openArchive(cmd, db)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, a.Close()) }()

			bar := progress.New(cmd.ErrOrStderr(), "importing", 0)
			var done transfer.Imported
			err = a.Transfer.Import(cmd.Context(), checked, func(sofar transfer.Imported) {
				done = sofar
				bar.Add(1)
			})
			if bar.Done(); err == nil || done != (transfer.Imported{}) {
				fmt.Fprintf(cmd.OutOrStdout(), "imported %s and %s; already there: %s\n",
					puzzle.Count(done.Added, "submission"), puzzle.Count(done.Games, "saved game"), puzzle.Count(done.Known, "submission"))
			}
			if done.Future > 0 {
				cmd.PrintErrf("note: dated in the future, and so listed above all newer work: %s\n", puzzle.Count(done.Future, "submission"))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", displayName(path), err)
			}
			return nil
		},
	}
	addDBFlag(cmd, &db)
	return cmd
}
