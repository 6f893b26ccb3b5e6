package icpc

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// MarksPackage reports whether a file's path, with forward slashes, shows that
// it is part of a package.
func MarksPackage(name string) bool {
	marks := []string{"problem.yaml", "domjudge-problem.ini", "problem.xml"} // the last is Polygon's
	return slices.Contains(marks, path.Base(name)) || strings.Contains("/"+name, "/data/secret/")
}

// IsPackage reports whether a folder is a package. A plain folder may have a
// problem.yaml too, but none of the format's folders.
func IsPackage(fsys fs.FS, dir string) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return tree.Exists(fsys, path.Join(dir, name)) })
	}
	return has("domjudge-problem.ini", "data/secret") || has("problem.yaml") &&
		has("data/sample", "problem_statement", "statement", "submissions", "input_validators", "output_validator", "output_validators")
}

// ContestName gives the name in a folder's contest.yaml, if there is one to read.
func ContestName(fsys fs.FS, dir string) string {
	text, _ := tree.ReadText(fsys, path.Join(dir, "contest.yaml"))
	config, _ := parseYAML(text)
	return config.get("name").text()
}
