package plain

import (
	"io/fs"
	"path"
	"slices"

	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// Find gives the folders that are problems, in a folder or zip of the given name
// that has no problem.yaml anywhere. Tests may lie at any depth, so the whole is
// one problem unless its folders have their own statements or references.
func Find(fsys fs.FS, name string) []string {
	dir := "."
	if entries := list(fsys, dir); len(entries) == 1 && entries[0].IsDir() {
		// A zip often wraps its files in a folder, whose name is no part of a test's path.
		if only := entries[0].Name(); only == name || isMarked(fsys, only) || len(marked(fsys, only)) > 1 {
			dir = only
		}
	}
	dirs := []string{dir}
	if !isMarked(fsys, dir) && len(marked(fsys, dir)) > 1 {
		dirs = folders(fsys, dir)
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !isMarked(fsys, dir) && !hasTests(fsys, dir) })
}

func list(fsys fs.FS, dir string) []fs.DirEntry {
	entries, _ := fs.ReadDir(fsys, dir) // what cannot be read is reported when the problem is
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return tree.Ignored(e.Name()) })
}

func folders(fsys fs.FS, dir string) (dirs []string) {
	for _, e := range list(fsys, dir) {
		if e.IsDir() {
			dirs = append(dirs, path.Join(dir, e.Name()))
		}
	}
	return dirs
}

// marked gives the folders in a folder that have tests, and a statement or a reference.
func marked(fsys fs.FS, dir string) []string {
	return slices.DeleteFunc(folders(fsys, dir), func(dir string) bool { return !isMarked(fsys, dir) || !hasTests(fsys, dir) })
}

func isMarked(fsys fs.FS, dir string) bool {
	return slices.ContainsFunc(list(fsys, dir), func(e fs.DirEntry) bool {
		return statementName.MatchString(e.Name()) || role(e.Name()) == "reference" || role(e.Name()) == "brute"
	})
}

func hasTests(fsys fs.FS, dir string) bool {
	var names []string
	var visit func(dir string)
	visit = func(dir string) {
		for _, e := range list(fsys, dir) {
			if name := path.Join(dir, e.Name()); !e.IsDir() {
				names = append(names, name)
			} else if len(names) < tree.MaxFiles {
				visit(name)
			}
		}
	}
	visit(dir)
	return len(pairUp(names)) > 0
}
