package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/archive"
)

func backupCommand() *cobra.Command {
	var db string
	cmd := &cobra.Command{
		Use:   "backup DEST",
		Short: "Copy an archive, even while it is served",
		Long: `Copy an archive, even while it is served, and print the name of the copy.

DEST is a new file, or a folder in which the copy is named after the time. The
copy is a whole archive in one file: to restore it, serve it.`,
		Example: "  archive backup monday.db\n  archive backup /var/backups/archive/ --db club.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, err := archive.Backup(cmd.Context(), db, args[0], time.Now())
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), name)
			}
			return err
		},
	}
	addDBFlag(cmd, &db)
	return cmd
}
