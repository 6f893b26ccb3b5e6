package main

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/internal/files/wholefile"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

type exportFlags struct {
	db, format, out string
	salvage         bool
	server          serverFlags
	filters         func() url.Values
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write out the verdict history, test data, or a bundle for another archive",
		Long: `Write out the verdict history, test data, or a bundle for another archive.

csv, jsonl and xlsx have a row for each case. testdata is a zip of clean .in and
.ans pairs for a contest system. bundle holds inputs, history and saved games,
hidden submissions too, for "archive import"; only "archive backup" has attempts.`,
		Example: `  archive export --format csv > verdicts.csv
  archive export --format xlsx --tag "week 3" --out week3.xlsx --server http://127.0.0.1:8080
  archive export --format testdata --id 4,7,9 --out testdata.zip`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if flags.salvage {
				return salvage(cmd, flags)
			}
			format, err := transfer.FindExportFormat(cmp.Or(flags.format, formatFor(flags.out)))
			if err != nil {
				return err
			}
			var omissions string
			err = writeExport(cmd, flags.out, format, func(w io.Writer) (err error) {
				omissions, err = export(cmd, flags, w, format)
				return err
			})
			if err == nil && omissions != "" {
				cmd.PrintErrf("note: the bundle leaves out %s: only archive backup has them\n", omissions)
			}
			return err
		},
	}
	addDBFlag(cmd, &flags.db)
	addServerFlags(cmd, &flags.server)
	cmd.Flags().StringVar(&flags.format, "format", "", "the `format`: csv, jsonl, xlsx, testdata or bundle (default: by --out's extension, or csv)")
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write (default: standard output)")
	cmd.Flags().BoolVar(&flags.salvage, "salvage", false, "write a bundle of all that can be read of a damaged archive, and name the rest")
	cmd.MarkFlagsMutuallyExclusive("salvage", "server")
	flags.filters = addFilterFlags(cmd)
	return cmd
}

func writeExport(cmd *cobra.Command, out string, format transfer.ExportFormat, write func(io.Writer) error) error {
	if isDatabase(out) {
		return usageErrorf("%s is a database, which --out would replace", out)
	}
	if out != "" && out != "-" {
		return wholefile.Write(out, write)
	}
	if file, ok := cmd.OutOrStdout().(*os.File); ok && format.Binary && term.IsTerminal(int(file.Fd())) {
		return usageErrorf("%s is not text: save it with --out %s", format.Name, format.FileName)
	}
	return write(cmd.OutOrStdout())
}

// export returns what the export leaves out, if anything.
func export(cmd *cobra.Command, flags exportFlags, w io.Writer, format transfer.ExportFormat) (omissions string, err error) {
	if flags.server.address != "" {
		c, err := flags.server.connect(cmd)
		if err != nil {
			return "", err
		}
		return c.Export(cmd.Context(), w, format, flags.filters())
	}
	err = onFiltered(cmd, flags, func(a *archive.Archive, f submissiondb.Filter) error {
		err := a.Transfer.Export(cmd.Context(), w, format, f)
		if err == nil {
			omissions, err = a.Transfer.Omissions(cmd.Context(), account.Keeper, format)
		}
		if sqlite.IsDamage(err) {
			err = fmt.Errorf("%w\nTo save what can still be read, run: archive export --salvage --out saved.bundle", err)
		}
		return err
	})
	return omissions, err
}

// salvage exits with status 1 if anything was lost, once the bundle is written.
func salvage(cmd *cobra.Command, flags exportFlags) error {
	format, err := transfer.FindExportFormat(cmp.Or(flags.format, "bundle"))
	if err != nil || format.Name != "bundle" {
		return usageErrorf("--salvage writes a bundle: import that, and export other formats from the new archive")
	}
	var saved, losses int
	err = writeExport(cmd, flags.out, format, func(w io.Writer) error {
		return onFiltered(cmd, flags, func(a *archive.Archive, f submissiondb.Filter) (err error) {
			saved, err = a.Transfer.Salvage(cmd.Context(), w, f, func(lost string) { losses++; cmd.PrintErrln(lost) })
			return err
		})
	})
	if err == nil {
		cmd.PrintErrln("note: a bundle holds no accounts, packaged problems, attempts, assignments or runs: those come only from a backup")
	}
	if err == nil && losses > 0 {
		err = fmt.Errorf("the bundle holds %s, with the losses named above", puzzle.Count(saved, "submission"))
	}
	return err
}

func onFiltered(cmd *cobra.Command, flags exportFlags, work func(*archive.Archive, submissiondb.Filter) error) error {
	a, err := openExisting(cmd, flags.db)
	if err != nil {
		return err
	}
	defer a.Close()
	filter, err := a.History.ParseFilter(flags.filters(), time.UTC)
	if err != nil {
		return err
	}
	return work(a, filter)
}

// formatFor returns the format whose files have a path's extension, if any.
func formatFor(path string) string {
	for _, format := range transfer.ExportFormats {
		if strings.EqualFold(filepath.Ext(path), filepath.Ext(format.FileName)) {
			return format.Name
		}
	}
	return ""
}

// isDatabase reports whether a path is an SQLite file, or the log of one.
func isDatabase(path string) bool {
	const signature = "SQLite format 3\x00"
	path = strings.TrimSuffix(strings.TrimSuffix(path, "-wal"), "-shm")
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(signature)))) // what cannot be read is no match
	return string(start) == signature
}
