package main

import (
	"cmp"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/contestarchive/contest-archive/internal/archive"
)

type exportFlags struct {
	db, format, out string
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
hidden submissions too, for "archive import".`,
		Example: `  archive export --format csv > verdicts.csv
  archive export --format xlsx --tag "week 3" --out week3.xlsx --server http://127.0.0.1:8080
  archive export --format testdata --id 4,7,9 --out testdata.zip`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			format, err := archive.FindExportFormat(cmp.Or(flags.format, formatFor(flags.out)))
			if err != nil {
				return err
			}
			if isDatabase(flags.out) {
				return usageErrorf("%s is a database, which --out would replace", flags.out)
			}
			write := func(w io.Writer) error { return export(cmd, flags, w, format) }
			if flags.out != "" && flags.out != "-" {
				return writeWhole(flags.out, write)
			}
			if file, ok := cmd.OutOrStdout().(*os.File); ok && format.Binary && term.IsTerminal(int(file.Fd())) {
				return usageErrorf("%s is not text: save it with --out %s", format.Name, format.FileName)
			}
			return write(cmd.OutOrStdout())
		},
	}
	addDBFlag(cmd, &flags.db)
	addServerFlags(cmd, &flags.server)
	cmd.Flags().StringVar(&flags.format, "format", "", "the `format`: csv, jsonl, xlsx, testdata or bundle (default: by --out's extension, or csv)")
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write (default: standard output)")
	flags.filters = addFilterFlags(cmd)
	return cmd
}

func export(cmd *cobra.Command, flags exportFlags, w io.Writer, format archive.ExportFormat) error {
	if flags.server.address != "" {
		c, err := flags.server.connect(cmd)
		if err != nil {
			return err
		}
		return c.Export(cmd.Context(), w, format, flags.filters())
	}
	a, err := openExisting(cmd, flags.db)
	if err != nil {
		return err
	}
	defer a.Close()
	filter, err := a.ParseFilter(flags.filters(), time.UTC)
	if err != nil {
		return err
	}
	return a.Export(cmd.Context(), w, format, filter)
}

// formatFor returns the format whose files have a path's extension, if any.
func formatFor(path string) string {
	for _, format := range archive.ExportFormats {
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

// writeWhole writes a file that gets its name only when it is complete. A pipe
// or a device is written as it is.
func writeWhole(path string, write func(io.Writer) error) error {
	partial := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".partial")
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		partial = path
	}
	file, err := os.Create(partial)
	if err != nil {
		return &os.PathError{Op: "cannot write", Path: path, Err: errors.Unwrap(err)}
	}
	if err = errors.Join(write(file), file.Close()); partial == path {
		return err
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}
