package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/submission"
)

// anyProblem is the PROBLEM that leaves the choice to each file.
const anyProblem = "auto"

type submitFlags struct {
	backend backendFlags
	upload  submission.Upload
	read    intake.Options
	answer  string
	json    bool
}

func submitCommand() *cobra.Command {
	var flags submitFlags
	cmd := &cobra.Command{
		Use:   "submit PROBLEM FILE...",
		Short: "Judge inputs, and keep them in an archive",
		Long: `Judge inputs, and keep them in an archive.

A FILE may be a folder, or a .zip or .tar.gz. Among several files each one's
problem is detected, and what is no input is skipped. A path that differs from an
input's only in an in-or-out word (x.in and x.out, input1.txt and output1.txt,
01 and 01.a) is its program's output.
PROBLEM may be "auto". A malformed input is kept too, and the exit status is 2.`,
		Example: `  archive submit floodit boards.in --answer mine.out
  archive submit auto class.zip --submitter-from-folder
  archive submit auto week3/ --tag "week 3" --server http://127.0.0.1:8080`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return submit(cmd, flags, args[0], args[1:]) },
	}
	flags.backend.addTo(cmd)
	addReadFlags(cmd, &flags.read)
	cmd.Flags().StringVar(&flags.answer, "answer", "", "the `file` of a program's output, to check against a single input")
	cmd.Flags().StringVar(&flags.upload.Name, "name", "", "the `name` of a single input (default: its file's)")
	cmd.Flags().StringVar(&flags.upload.Submitter, "submitter", "", "your `name`")
	cmd.Flags().BoolVar(&flags.upload.SubmitterFromFolder, "submitter-from-folder", false, "in a class's zip or folder, take each submitter's name from their folder")
	cmd.Flags().IntVar(&flags.upload.SubmitterLevel, "submitter-level", 0, "the `level` of the submitters' folders, from 1 for the top (default: work it out)")
	cmd.Flags().BoolVar(&flags.upload.PublishPackage, "publish-package", false, "store the tests of a problem package as submissions, which everyone can read")
	cmd.Flags().StringArrayVar(&flags.upload.Tags, "tag", nil, "a `tag`; may be repeated")
	cmd.Flags().StringVar(&flags.upload.Note, "note", "", "a `text` to keep with it")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print each submission as a line of JSON")
	return cmd
}

func submit(cmd *cobra.Command, flags submitFlags, slug string, paths []string) error {
	u := flags.upload
	u.Strict, u.Format = flags.read.Strict, flags.read.From
	u.SubmitterFromFolder = u.SubmitterFromFolder || u.SubmitterLevel != 0
	if slug != anyProblem {
		if _, err := findProblem(slug); err != nil {
			return err
		}
		u.Problem = slug
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	isBatch, err := readSingle(cmd, &u, paths, flags.answer)
	if err != nil {
		return err
	}

	return flags.backend.use(cmd, openArchive, func(b backend) error {
		r := &receipts{cmd: cmd, json: flags.json, backend: b}
		if isBatch {
			return submitBatch(cmd.Context(), b, u, unpack.Walk(paths...), r)
		}
		stored, err := b.Submit(cmd.Context(), u)
		if err != nil {
			return err
		}
		r.stored(stored)
		return r.status()
	})
}

// readSingle fills in the upload if the paths name one input, and otherwise
// reports a batch.
func readSingle(cmd *cobra.Command, u *submission.Upload, paths []string, answer string) (isBatch bool, err error) {
	for _, path := range paths {
		if path == "-" && (len(paths) > 1 || answer == "-") {
			return false, usageErrorf("standard input can only be the one input, or its answer")
		} else if path != "-" {
			info, err := os.Stat(path)
			if err != nil {
				return false, exitError{exitUsage, err}
			}
			isBatch = isBatch || len(paths) > 1 || info.IsDir()
		}
	}
	if !isBatch {
		if u.Input, err = readFile(cmd, paths[0]); err != nil {
			return false, err
		}
		if isBatch = unpack.IsArchive(paths[0], u.Input); isBatch && paths[0] == "-" {
			return false, usageErrorf("standard input holds several files: save it, and name the file")
		}
	}
	switch {
	case isBatch && (answer != "" || u.Name != ""):
		return true, usageErrorf("--answer and --name are for a single input; among several, put x.out beside each x.in")
	case answer != "":
		u.Answer, err = readFile(cmd, answer)
		u.Answer = append([]byte{}, u.Answer...) // an empty output is still an output
	}
	if u.Name == "" {
		u.Name = filepath.Base(displayName(paths[0]))
	}
	return isBatch, err
}
