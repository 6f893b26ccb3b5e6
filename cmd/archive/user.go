package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/store/accountdb"
)

func userCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "user",
		Short: "Manage an archive's accounts",
		Long: `Manage an archive's accounts.

Once an archive has an account, uploading needs one. A running server sees each
change within a second. A password is asked for at a terminal, and otherwise is
the first line of standard input.`,
		Example: `  archive user add coach --admin
  archive user invite --people 30 --url https://archive.example.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(userAddCommand(), userListCommand(), userPasswdCommand(), userRoleCommand(), userTokenCommand(), userInviteCommand(),
		userImportCommand(), userLinksCommand(),
		userSwitchCommand("disable", "Shut a user out, and keep their work", true),
		userSwitchCommand("enable", "Let a disabled user sign in again", false))
	return cmd
}

// onAccounts makes a command work on the accounts of the archive that --db names.
func onAccounts(cmd *cobra.Command, open opener, work func(*account.Accounts, []string) error) *cobra.Command {
	var db string
	addDBFlag(cmd, &db)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withArchive(cmd, open, db, func(a *archive.Archive) error { return work(a.Accounts, args) })
	}
	return cmd
}

// onUser makes a command work on the account that its first argument names.
func onUser(cmd *cobra.Command, work func(*account.Accounts, accountdb.User) error) *cobra.Command {
	return onAccounts(cmd, openExisting, func(accounts *account.Accounts, args []string) error {
		u, err := accounts.Named(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return work(accounts, u)
	})
}

func roleOf(admin bool) string {
	if admin {
		return "admin"
	}
	return "member"
}

func userAddCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "add NAME", Short: "Make an account", Args: cobra.ExactArgs(1), Example: "  archive user add coach --admin"}
	admin := cmd.Flags().Bool("admin", false, "make an admin, who can invite people and erase submissions")
	return onAccounts(cmd, openArchive, func(accounts *account.Accounts, args []string) error {
		name, err := accounts.CheckNewName(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		password, err := readPassword(cmd, name)
		if err != nil {
			return err
		}
		u, err := accounts.Add(cmd.Context(), account.Keeper, name, password, *admin)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Added the %s %s\n", roleOf(u.Admin), u.Name)
		if u.ID == 1 {
			cmd.PrintErrln("note: from now on, uploading to this archive needs an account")
			if !u.Admin {
				cmd.PrintErrf("note: it has no admin yet; to make one, run: archive user role %q admin\n", u.Name)
			}
		}
		return nil
	})
}

func userListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the accounts", Args: cobra.NoArgs, Example: "  archive user list --db club.db"}
	return onAccounts(cmd, openExisting, func(accounts *account.Accounts, _ []string) error {
		users, err := accounts.List(cmd.Context(), account.Keeper)
		if err != nil {
			return err
		}
		if len(users) == 0 {
			cmd.PrintErrln("note: there are no accounts; make one with 'archive user add NAME --admin'")
			return nil
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NAME\tROLE\tSTATE\tJOINED")
		for _, u := range users {
			state := "active"
			if u.Disabled {
				state = "disabled"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", u.Name, roleOf(u.Admin), state, u.CreatedAt.Local().Format(time.DateOnly))
		}
		return table.Flush()
	})
}

func userSwitchCommand(verb, short string, disabled bool) *cobra.Command {
	cmd := &cobra.Command{Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1), Example: "  archive user " + verb + " student7"}
	return onUser(cmd, func(accounts *account.Accounts, u accountdb.User) error {
		if err := accounts.SetDisabled(cmd.Context(), account.Keeper, u.ID, disabled); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s is %sd\n", u.Name, verb)
		return nil
	})
}

func userPasswdCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "passwd NAME", Short: "Set a user's password, and end their sessions and tokens", Args: cobra.ExactArgs(1),
		Example: "  archive user passwd student7",
	}
	return onUser(cmd, func(accounts *account.Accounts, u accountdb.User) error {
		password, err := readPassword(cmd, u.Name)
		if err != nil {
			return err
		}
		if err := accounts.ResetPassword(cmd.Context(), account.Keeper, u.ID, password); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Set the password of %s, and ended their sessions and tokens\n", u.Name)
		return nil
	})
}

func userRoleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "role NAME admin|member", Short: "Make a user an admin, or a member", Args: cobra.ExactArgs(2),
		Example: "  archive user role student7 admin",
	}
	return onUser(cmd, func(accounts *account.Accounts, u accountdb.User) error {
		role := strings.ToLower(cmd.Flags().Arg(1))
		if role != "admin" && role != "member" {
			return usageErrorf("a role is admin or member, not %q", cmd.Flags().Arg(1))
		}
		if err := accounts.SetAdmin(cmd.Context(), account.Keeper, u.ID, role == "admin"); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "The role of %s is %s\n", u.Name, role)
		return nil
	})
}

func userTokenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "token NAME", Short: "Print a new API token that acts as a user", Args: cobra.ExactArgs(1),
		Example: `  export ARCHIVE_TOKEN=$(archive user token coach --label "nightly export")`,
	}
	label := cmd.Flags().String("label", "", "a `text` that says what it is for")
	days := cmd.Flags().Int("days", 90, "the `number` of days that it lasts")
	return onUser(cmd, func(accounts *account.Accounts, u accountdb.User) error {
		token, err := accounts.NewToken(cmd.Context(), account.ActorOf(u), *label, *days)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
		}
		return err
	})
}

func userInviteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "invite", Short: "Print a link with which people make their own accounts", Args: cobra.NoArgs,
		Example: "  archive user invite --people 30 --url https://archive.example.org",
	}
	var offer account.Offer
	link := addLinkFlags(cmd, 7)
	cmd.Flags().IntVar(&offer.Places, "people", 1, "the `number` of people who can use it")
	cmd.Flags().BoolVar(&offer.Admin, "admin", false, "invite an admin")
	cmd.Flags().StringVar(&offer.Label, "label", "", "a `text` that says who it is for")
	return onAccounts(cmd, openExisting, func(accounts *account.Accounts, _ []string) error {
		offer.Days = link.days
		secret, err := accounts.Invite(cmd.Context(), account.Keeper, offer)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), link.address(secret))
		}
		return err
	})
}
