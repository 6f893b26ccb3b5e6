package main

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/api/client"
	"github.com/contestarchive/contest-archive/internal/archive"
)

// addDBFlag adds --db, for a command that works on an archive's file.
func addDBFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "db", cmp.Or(os.Getenv("ARCHIVE_DB"), "archive.db"), "the archive's database `file`")
}

// openArchive opens an archive, and starts a new one if there is none.
func openArchive(cmd *cobra.Command, path string) (*archive.Archive, error) {
	return archive.Open(cmd.Context(), path, problems, archive.Options{Note: noteTo(cmd)})
}

// openExisting opens an archive that must be there already.
func openExisting(cmd *cobra.Command, path string) (*archive.Archive, error) {
	return archive.Open(cmd.Context(), path, problems, archive.Options{MustExist: true, Note: noteTo(cmd)})
}

// An opener is openArchive or openExisting.
type opener func(cmd *cobra.Command, path string) (*archive.Archive, error)

// withArchive opens an archive for as long as work runs.
func withArchive(cmd *cobra.Command, open opener, path string, work func(*archive.Archive) error) error {
	a, err := open(cmd, path)
	if err != nil {
		return err
	}
	return errors.Join(work(a), a.Close())
}

func noteTo(cmd *cobra.Command) func(string) {
	return func(note string) { cmd.PrintErrln("note:", note) }
}

// serverFlags name a running archive.
type serverFlags struct {
	address, token string
}

func addServerFlags(cmd *cobra.Command, flags *serverFlags) {
	cmd.Flags().StringVar(&flags.address, "server", "", "the `URL` of a running archive")
	cmd.Flags().StringVar(&flags.token, "token", "", "an API `token` for the server (default: $ARCHIVE_TOKEN)")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch named := cmd.Flags().Changed("server"); {
		case named && flags.address == "":
			return usageErrorf("--server is empty: give the archive's address, such as http://127.0.0.1:8080")
		case named && cmd.Flags().Changed("db"):
			return usageErrorf("give --db or --server, not both")
		}
		return nil
	}
}

// connect returns a client for the server.
func (f serverFlags) connect(cmd *cobra.Command) (*client.Client, error) {
	c, err := client.New(f.address, cmp.Or(f.token, os.Getenv("ARCHIVE_TOKEN")))
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	c.Waiting = func(pause time.Duration, reason string) {
		cmd.PrintErrf("note: waiting %s: %s\n", pause.Round(time.Second), reason)
	}
	return c, nil
}
