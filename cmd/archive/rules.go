package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester/packaged"
)

const rulesHeading = `# The lines of an input, and then what holds of them. "maybe" marks a guess, which a
# hunt may stretch. Correct them from the statement, and give the file back with --rules.
`

func rulesCommand() *cobra.Command {
	f := problemFlags{testsOptional: true}
	var sandbox bool
	cmd := &cobra.Command{
		Use:   "rules [PROBLEM]",
		Short: "Print what a legal input looks like",
		Long: `Print the rules by which stress makes inputs and shrink cuts them: the problem's
own, or else those that its tests suggest. Save them, correct them from the
statement, and give them back with --rules, or as rules.txt in the problem's folder.

  n m               a line of two values        1 <= k <= n      distinct(a)
  a[n]              a line of n values          n >= 2           ascending(a)
  repeat m:         m times the lines under it  len(s) = n       permutation(a)
    u v                                         sum(a) <= 10^9   tree(u, v)
  where:            conditions follow           matches(s, "[a-z]+")`,
		Example: `  archive rules --tests samples/ > rules.txt
  archive stress mine.cpp --against brute.py --tests samples/ --rules rules.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args = append(args, ""); args[0] == "" && !f.hasStandIns() {
				return usageErrorf("name a problem, or its samples with --tests, as in:\n%s", cmd.Example)
			}
			runner, err := program.New(cmd.Context(), program.Options{Sandbox: sandbox})
			if err != nil {
				return err
			}
			found, done, err := f.find(cmd, args[0], runner)
			if err != nil {
				return err
			}
			defer done()
			p, ok := found.(*packaged.Problem)
			if !ok {
				return usageErrorf("%s is built in: it makes its inputs without rules", args[0])
			}
			r, err := p.Rules(cmd.Context())
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), rulesHeading, r)
			}
			return err
		},
	}
	addProblemFlags(cmd, &f)
	cmd.Flags().BoolVar(&sandbox, "sandbox", false, "run the problem's own programs inside bubblewrap (Linux)")
	return cmd
}
