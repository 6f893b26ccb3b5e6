package main

import (
	"io"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/account/roster"
	"github.com/contestarchive/contest-archive/store/accountdb"
	"github.com/contestarchive/contest-archive/templates/accountview"
)

// linkFlags are the flags of the commands that print people's links.
type linkFlags struct {
	site string
	days int
}

func addLinkFlags(cmd *cobra.Command, days int) *linkFlags {
	f := new(linkFlags)
	cmd.Flags().StringVar(&f.site, "url", "http://127.0.0.1:8080", "the `URL` at which they reach the archive")
	cmd.Flags().IntVar(&f.days, "days", days, "the `number` of days that a link lasts")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if u, err := url.Parse(f.site); err != nil || u.Host == "" {
			return usageErrorf("--url must be a whole address, such as https://archive.example.org")
		}
		return nil
	}
	return f
}

func (f *linkFlags) address(secret string) string {
	return strings.TrimRight(f.site, "/") + accountview.JoinURL(secret)
}

func (f *linkFlags) print(cmd *cobra.Command, links []accountdb.Link) error {
	return account.WriteLinks(cmd.OutOrStdout(), links, f.address)
}

func userImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Make accounts from a roster, and print a link for each", Args: cobra.ExactArgs(1),
		Long: `Make accounts from a roster, and print a link for each.

FILE is CSV or XLSX, as Canvas, Moodle or a spreadsheet saves it, or - for standard
input. It needs a row of headings, such as Name, Email, Student number and Group.
The output is CSV: each new person's name, and a link that sets their password.
Importing again adds only the new people.`,
		Example: `  archive user import roster.csv --url https://archive.example.org > links.csv`,
	}
	links := addLinkFlags(cmd, account.LinkDays)
	group := cmd.Flags().String("group", "", "put everyone in the group with this `name` too")
	return onAccounts(cmd, openArchive, func(accounts *account.Accounts, args []string) error {
		in, err := openFile(cmd, args[0])
		if err != nil {
			return err
		}
		defer closeInput(cmd, in)
		data, err := io.ReadAll(io.LimitReader(in, roster.MaxBytes+1))
		if err != nil {
			return err
		}
		hadAccounts, err := accounts.Exist(cmd.Context())
		if err != nil {
			return err
		}
		done, err := accounts.Import(cmd.Context(), account.Keeper, data, *group, links.days)
		if err != nil {
			return err
		}
		cmd.PrintErrf("%d new, %d already here\n", len(done.Links), done.Known)
		if len(done.ByName) > 0 {
			cmd.PrintErrln("note: taken to be the accounts of the same name:", strings.Join(done.ByName, ", "))
		}
		if !hadAccounts {
			cmd.PrintErrln("note: this archive has no admin yet; to make one, run: archive user add NAME --admin")
		}
		return links.print(cmd, done.Links)
	})
}

func userLinksCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "links", Short: "Print a new link for everyone who has not chosen a password", Args: cobra.NoArgs,
		Example: `  archive user links --url https://archive.example.org > links.csv`,
	}
	flags := addLinkFlags(cmd, account.LinkDays)
	return onAccounts(cmd, openExisting, func(accounts *account.Accounts, _ []string) error {
		links, err := accounts.NewLinks(cmd.Context(), account.Keeper, flags.days)
		if err != nil {
			return err
		}
		return flags.print(cmd, links)
	})
}
