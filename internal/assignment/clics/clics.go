// Package clics reads contests, and writes scoreboards, in the formats of
// github.com/icpc/ccs-specs: event feeds in the old form with "op" and in the new, and
// contest packages.
//
// A feed is read a line at a time. Only the last state of each object is kept, and only
// what a ranking needs of it, so most of a large feed is never in memory.
package clics

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/assignment/rank"
	"github.com/contestarchive/contest-archive/internal/errs"
)

// A Contest is a contest as its files leave it.
type Contest struct {
	rank.Contest
	ID, Name string
	Start    time.Time     // zero if the files do not say
	Freeze   time.Duration // before the end
	// Known is how much of the contest the files tell: less than its duration, if a feed stops early.
	Known  time.Duration
	Events int      // that bear on the ranking
	Notes  []string // what was left out
}

// A File is an event feed, or one of the files of a package, such as teams.json.
type File struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// The types of object that a ranking needs. A package has a file for each.
var types = []string{"contest", "state", "judgement-types", "problems", "groups", "organizations", "teams", "submissions", "judgements"}

// typeOf returns the type of object in a package's file, or "" for any other file.
func typeOf(name string) string {
	base, extension, _ := strings.Cut(path.Base(name), ".")
	if slices.Contains(types, base) && (extension == "json" || extension == "yaml" && (base == "contest" || base == "problems")) {
		return base
	}
	return ""
}

// Find returns the files of the contest package in a folder, or in its only subfolder.
func Find(fsys fs.FS) ([]File, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	var (
		files   []File
		folders []string
	)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".") || name == "__MACOSX":
		case entry.IsDir():
			folders = append(folders, name)
		case typeOf(name) != "" || strings.Contains(name, "event-feed") || path.Ext(name) == ".ndjson":
			files = append(files, File{name, func() (io.ReadCloser, error) { return fsys.Open(name) }})
		}
	}
	// Other feeds beside the package's own are other views of the same contest.
	if slices.ContainsFunc(files, func(f File) bool { return f.Name == ownFeed }) {
		files = slices.DeleteFunc(files, func(f File) bool { return f.Name != ownFeed && typeOf(f.Name) == "" })
	}
	if len(files) > 0 || len(folders) != 1 {
		return files, nil
	}
	inner, err := fs.Sub(fsys, folders[0])
	if err != nil {
		return nil, err
	}
	return Find(inner)
}

const ownFeed = "event-feed.ndjson"

// Read reads one contest. Feeds come first, in the order given. A package's other files
// then add the types of object that no feed has. An error says where the damage is.
func Read(ctx context.Context, files ...File) (Contest, error) {
	r := newReader()
	for _, feeds := range []bool{true, false} {
		for _, f := range files {
			if kind := typeOf(f.Name); feeds == (kind == "") {
				if err := r.readFile(ctx, f, kind); err != nil {
					return Contest{}, err
				}
			}
		}
	}
	return r.result()
}

func (r *reader) readFile(ctx context.Context, f File, kind string) error {
	// A folder of problems may have a contest.yaml that only names them.
	if r.inFeed[kind] || kind == "contest" && r.contest.Duration > 0 {
		return nil
	}
	in, err := f.Open()
	if err != nil {
		return errs.Errorf(errs.Invalid, "%s cannot be read: %w", f.Name, err)
	}
	defer in.Close()
	if kind == "" {
		return r.readFeed(ctx, f.Name, in)
	}
	return r.readObjects(f.Name, kind, in)
}
