package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/text/progress"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type problemAddFlags struct {
	backend     backendFlags
	options     catalog.AddOptions
	timeLimit   string
	json, notes bool
}

func problemAddCommand() *cobra.Command {
	var flags problemAddFlags
	cmd := &cobra.Command{
		Use:   "add PATH...",
		Short: "Add a problem, or a whole contest",
		Long: `Add a problem, or a whole contest, from a folder or a zip. A problem is an ICPC problem
package, a Polygon package, or a plain folder: see 'archive problem new --help'.

A problem's slug is the name of its folder. None of its code is run. Adding it again
changes nothing, and a changed one becomes a new version. Statements are converted
with pandoc, if it is installed.

A package that would be judged wrongly, such as one that lacks its checker, is refused
with the reason. The rest are added together, or not at all. The exit status is
1 if some packages were refused, and 2 if all were.`,
		Example: `  archive problem add rocky-mountain-2018/
  archive problem add qaly.zip --hidden --server http://127.0.0.1:8080`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return addProblems(cmd, flags, paths) },
	}
	flags.backend.addTo(cmd)
	cmd.Flags().StringVar(&flags.timeLimit, "time-limit", "", "the limit in `seconds` for packages that state none (default: derived from the jury's programs)")
	cmd.Flags().StringVar(&flags.options.Prefix, "prefix", "", "a `word` to put before each slug, if slugs such as a and b are taken")
	cmd.Flags().BoolVar(&flags.options.Hidden, "hidden", false, "hide the new problems from all but admins")
	cmd.Flags().BoolVar(&flags.notes, "notes", false, "print every note, such as which files were not used")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the result as JSON")
	return cmd
}

func addProblems(cmd *cobra.Command, flags problemAddFlags, paths []string) (err error) {
	options := flags.options
	if options.TimeLimit, err = catalog.ParseTimeLimit(flags.timeLimit); err != nil {
		return err
	}
	var sources []*load.Source
	for _, path := range paths {
		source, err := load.Open(path)
		if err != nil {
			return err
		}
		defer source.Close()
		sources = append(sources, source)
	}

	var addition api.Addition
	err = flags.backend.use(cmd, openArchive, func(b backend) (err error) {
		bar := progress.New(cmd.ErrOrStderr(), "adding", 0)
		defer bar.Done()
		options.Progress = bar.Set
		addition, err = b.AddProblems(cmd.Context(), options, sources...)
		return err
	})
	if errors.Is(err, context.Canceled) && flags.backend.server.address == "" {
		return errors.New("stopped, so nothing was added")
	} else if err != nil {
		return err
	}
	if flags.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(addition)
	} else {
		printAddition(cmd, addition, flags.notes || len(addition.Problems) == 1)
	}
	switch refused := len(addition.Refused); {
	case err != nil || refused == 0:
		return err
	case len(addition.Problems) == 0:
		return usageErrorf("nothing was added")
	default:
		return fmt.Errorf("refused %d of %d packages; the rest are in the archive", refused, refused+len(addition.Problems))
	}
}

// printAddition prints a line for each problem, and then one summary: what was
// refused, and what needs attention. The other notes are printed only if asked for.
func printAddition(cmd *cobra.Command, addition api.Addition, everyNote bool) {
	unprinted := 0
	for _, p := range addition.Problems {
		details := fmt.Sprintf("%s, %g s", puzzle.Count(p.Tests, "test"), float64(p.TimeLimitMS)/1000)
		if p.Version > 1 {
			details += fmt.Sprint(", version ", p.Version)
		}
		if p.Hidden {
			details += ", hidden"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s %s: %s (%s)\n", p.Status, p.Slug, p.Title, details)
		for _, note := range p.Notes {
			switch {
			case slices.ContainsFunc(addition.Warnings, func(w api.PackageWarning) bool { return w.Text == note }):
			case everyNote:
				cmd.PrintErrf("note: %s: %s\n", p.Slug, note)
			default:
				unprinted++
			}
		}
	}
	if len(addition.Problems)+len(addition.Refused) > 1 {
		cmd.PrintErrf("\n%s\n", addition.Summary)
	}
	printTroubles(cmd, addition)
	if unprinted > 0 {
		cmd.PrintErrf("Each problem's page of tests and programs has its other notes (%d in all), such as which files were not used.\n", unprinted)
	}
}

func printTroubles(cmd *cobra.Command, addition api.Addition) {
	for _, p := range addition.Refused {
		cmd.PrintErrf("refused %s\n", p.Reason)
	}
	for _, w := range addition.Warnings {
		cmd.PrintErrf("warning: %s: %s\n", strings.Join(w.Slugs, ", "), w.Text)
	}
}
