package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api"
	"github.com/contestarchive/contest-archive/internal/problem/catalog"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

func problemListCommand() *cobra.Command {
	var flags backendFlags
	var asJSON bool
	query := problemdb.Query{Limit: catalog.MaxLimit}
	cmd := &cobra.Command{
		Use:     "list [WORD...]",
		Short:   "List an archive's problems, or those that match some words",
		Example: "  archive problem list\n  archive problem list rocky 2018 --json",
		RunE: func(cmd *cobra.Command, words []string) error {
			query.Search = strings.Join(words, " ")
			return flags.use(cmd, openExisting, func(b backend) error { return listProblems(cmd, b, query, asJSON) })
		},
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&query.Contest, "contest", "", "only the contest with this exact `name`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each problem as a line of JSON")
	return cmd
}

func listProblems(cmd *cobra.Command, b backend, query problemdb.Query, asJSON bool) error {
	var all []api.ListedProblem
	for more := true; more; more = query.Cursor != "" {
		page, err := b.Problems(cmd.Context(), query)
		if err != nil {
			return err
		}
		all, query.Cursor = append(all, page.Problems...), page.Next
	}
	if len(all) == 0 {
		cmd.PrintErrln("note: no problem matches")
		return nil
	}
	if asJSON {
		for _, p := range all {
			if err := json.NewEncoder(cmd.OutOrStdout()).Encode(p); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SLUG\tTITLE\tTESTS\tTIME\tVERSION\tCONTEST")
	for _, p := range all {
		title, tests, version := p.Title, strconv.Itoa(p.Tests), strconv.Itoa(p.Version)
		if p.BuiltIn {
			tests, version = "-", "built in"
		}
		if p.Hidden {
			title += " (hidden)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%g s\t%s\t%s\n", p.Slug, title, tests, float64(p.TimeLimitMS)/1000, version, p.Contest)
	}
	return table.Flush()
}
