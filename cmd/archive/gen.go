package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

type genOptions struct {
	recipe                   puzzle.Recipe
	size, to                 string
	families, killer, puzzle bool
}

func genCommand() *cobra.Command {
	var o genOptions
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Print a contest-legal input, or set a puzzle",
		Long: `Print an input that the contest allows: random boards and nasty ones, the same
for the same seed. With --puzzle, set a puzzle that has exactly one solution.`,
		Example: `  archive gen floodit --seed 7 > boards.in
  archive gen floodit --family spiral --size 20 --cases 1
  archive gen slitherlink --killer
  archive gen slitherlink --puzzle --size 10x10 --to puzzlink`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := findProblem(args[0])
			if err != nil {
				return err
			}
			if o.families {
				return listFamilies(cmd, p)
			}
			if err := intake.CheckFormat(p, o.to); err != nil {
				return err
			}
			cases, err := generate(cmd, p, o)
			if err != nil {
				return err
			}
			return printCases(cmd, p, o.to, cases)
		},
	}
	flags := cmd.Flags()
	addSeedFlag(cmd, &o.recipe.Seed)
	flags.IntVar(&o.recipe.Cases, "cases", 0, "the `number` of cases (default: the contest's limit, or one puzzle)")
	flags.StringVar(&o.size, "size", "", "every board's size, as `WIDTHxHEIGHT` or one side (default: mixed, or 10x10 for a puzzle)")
	flags.StringVar(&o.recipe.Family, "family", "", "make only one `kind` of board (default: all)")
	flags.BoolVar(&o.families, "families", false, "list the kinds of board")
	flags.BoolVar(&o.killer, "killer", false, "print a short input that catches the known mistakes; other bugs may pass it")
	flags.BoolVar(&o.puzzle, "puzzle", false, "set a puzzle with exactly one solution, and note its grade")
	flags.StringVar(&o.to, "to", intake.Contest, "the `format` to write")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("to", completeFormat))
	cmd.MarkFlagsMutuallyExclusive("family", "families", "killer", "puzzle")
	for _, flag := range []string{"seed", "cases", "size"} {
		cmd.MarkFlagsMutuallyExclusive("killer", flag)
	}
	return cmd
}

func addSeedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "the `number` that decides every random choice (default: a new one)")
}

// chooseSeed returns the --seed flag, or else a new seed, which it notes.
func chooseSeed(cmd *cobra.Command, flag uint64) uint64 {
	if cmd.Flags().Changed("seed") {
		return flag
	}
	seed := rand.Uint64N(1_000_000)
	cmd.PrintErrf("note: --seed %d repeats this.\n", seed)
	return seed
}

func listFamilies(cmd *cobra.Command, p puzzle.Problem) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, family := range puzzle.Families(p) {
		fmt.Fprintf(table, "%s\t%s\n", family.Name, family.Summary)
	}
	return table.Flush()
}

func generate(cmd *cobra.Command, p puzzle.Problem, o genOptions) (cases []puzzle.Case, err error) {
	d := p.Describe()
	if o.killer {
		if cases = answer.Killer(p); len(cases) == 0 {
			return nil, usageErrorf("%s has no killer input", d.Title)
		}
		return cases, nil
	}
	if n := o.recipe.Cases; cmd.Flags().Changed("cases") && (n < 1 || n > d.MaxCases) {
		return nil, usageErrorf("--cases must be from 1 to %d, the contest's limit", d.MaxCases)
	}
	if o.size != "" {
		if o.recipe.Width, o.recipe.Height, err = parseSize(o.size); err != nil {
			return nil, err
		}
	}
	o.recipe.Seed = chooseSeed(cmd, o.recipe.Seed)
	if o.puzzle {
		return setPuzzles(cmd, p, o.recipe)
	}
	if cases, err = puzzle.Generate(p, o.recipe); err != nil {
		return nil, exitError{exitUsage, err}
	}
	return cases, nil
}

func parseSize(size string) (width, height int, err error) {
	across, down, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(size), "x")
	if !both {
		down = across
	}
	width, _ = strconv.Atoi(across) // what is no number gives 0
	height, _ = strconv.Atoi(down)
	if min(width, height) < 1 || max(width, height) > puzzle.MaxSide {
		return 0, 0, usageErrorf("--size takes WIDTHxHEIGHT, such as 10x8, with sides from 1 to %d; not %q", puzzle.MaxSide, size)
	}
	return width, height, nil
}

// setPuzzles gives each puzzle the next seed, so any one can be made alone.
func setPuzzles(cmd *cobra.Command, p puzzle.Problem, recipe puzzle.Recipe) ([]puzzle.Case, error) {
	const usualSide = 10
	setter, ok := p.(puzzle.Setter)
	if !ok {
		return nil, usageErrorf("%s has no puzzles to set: leave out --puzzle", p.Describe().Title)
	}
	cases := make([]puzzle.Case, max(recipe.Cases, 1))
	for i := range cases {
		c, grade, err := setter.Set(cmd.Context(), recipe.Seed+uint64(i), cmp.Or(recipe.Width, usualSide), cmp.Or(recipe.Height, usualSide))
		switch {
		case cmd.Context().Err() != nil:
			return nil, errors.New("stopped before the puzzle was set")
		case err != nil:
			return nil, exitError{exitUsage, err}
		}
		cases[i] = c
		cmd.PrintErrf("grade: %s (%s)\n", grade.Name, grade.Reason)
	}
	return cases, nil
}
