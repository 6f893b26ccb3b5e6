package icpc

import (
	"path"
	"strings"
)

// SubmittedWarning is for someone who has sent a package as ordinary inputs.
const SubmittedWarning = "this looks like an ICPC problem package, and any of its tests that is stored as a submission " +
	"can be read by everyone; to add it as a problem and keep its tests secret, use archive problem add"

// MarksPackage reports whether a file's path, with forward slashes, shows that
// it is part of a package.
func MarksPackage(name string) bool {
	base := path.Base(name)
	return base == "problem.yaml" || base == "domjudge-problem.ini" || strings.Contains("/"+name, "/data/secret/")
}
