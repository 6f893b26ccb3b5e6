package plain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// Start makes a folder a problem, and gives the files that it wrote. A statement
// or tests that are there already take the place of the draft's.
func (d Draft) Start(root *os.Root) ([]string, error) {
	if tree.Exists(root.FS(), "problem.yaml") {
		return nil, errs.Errorf(errs.Invalid, "%s is a problem already: it has a problem.yaml", root.Name())
	}
	if hasTests(root.FS(), ".") {
		d.Samples, d.Tests, d.Statement = nil, nil, ""
	}
	if slices.ContainsFunc(list(root.FS(), "."), func(e fs.DirEntry) bool { return statementName.MatchString(e.Name()) }) {
		d.Statement = ""
	}
	return d.write(root, ".")
}

// Save writes the draft to a folder that is named for it, and gives that name and
// the files that it wrote. If the same problem was saved before, only what is
// missing is written. A name that anything else has gets a number.
func (d Draft) Save(root *os.Root) (dir string, written []string, err error) {
	const maxNumber = 1000
	name := cmp.Or(strings.Trim(fmt.Sprintf("%.50s", problem.Slug(d.Name)), "-"), "problem")
	for number := 1; number <= maxNumber; number++ {
		if dir = name; number > 1 {
			dir = fmt.Sprint(name, "-", number)
		}
		err := root.Mkdir(dir, 0o777)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return "", nil, err
		}
		if err == nil || d.isIn(root, dir) {
			written, err = d.write(root, dir)
			return dir, written, err
		}
	}
	return "", nil, errs.Errorf(errs.Conflict, "%d folders are named %s already", maxNumber, name)
}

// isIn reports whether a folder holds this problem, going by its address. Some
// judges have all of a contest's problems on one page, but their folders' names differ.
func (d Draft) isIn(root *os.Root, dir string) bool {
	settings, _ := tree.ReadText(root.FS(), path.Join(dir, "problem.yaml"))
	return d.URL != "" && strings.Contains(settings, d.urlLine()) || settings == d.settings()
}

// write writes the files that are missing. It writes a test only if both its
// files are, so that an input never gets another's answer.
func (d Draft) write(root *os.Root, dir string) (written []string, _ error) {
	type file struct{ name, text string }
	sets := [][]file{{{"problem.yaml", d.settings()}}}
	if d.Statement != "" {
		sets = append(sets, []file{{"statement.md", d.Statement}})
	}
	add := func(folder string, tests []Example) {
		for i, test := range tests {
			base := fmt.Sprint(folder, "/", i+1)
			sets = append(sets, []file{{base + ".in", test.Input}, {base + ".out", test.Output}})
		}
	}
	add("samples", d.Samples)
	add("tests", d.Tests)
	for _, set := range sets {
		if slices.ContainsFunc(set, func(f file) bool { return tree.Exists(root.FS(), path.Join(dir, f.name)) }) {
			continue
		}
		for _, f := range set {
			if err := create(root, path.Join(dir, f.name), f.text); err != nil {
				return written, err
			}
			written = append(written, f.name)
		}
	}
	return written, nil
}

// create fails rather than replace a file, and leaves no half-written one.
func create(root *os.Root, name, text string) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, root.Remove(name))
	}
	return nil
}
