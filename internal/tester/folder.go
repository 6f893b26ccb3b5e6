package tester

import (
	"fmt"
	"os"
	"path"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
)

// ReadFolder returns a test for each pair of an input and an answer in a folder or an
// archive, and a sentence on each file that it left out.
func ReadFolder(folder string) (tests []Test, notes []string, err error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, nil, errs.Errorf(errs.Invalid, "there is no folder %s", folder)
	}
	for file := range unpack.Walk(folder) {
		switch {
		case file.Skipped != "":
			notes = append(notes, fmt.Sprintf("%s was left out: %s.", file.Name, file.Skipped))
		case file.Answer == nil:
			notes = append(notes, fmt.Sprintf("%s was left out: it has no answer beside it.", file.Name))
		default:
			tests = append(tests, Test{Name: path.Clean(file.Name)}.With(Data{file.Data, file.Answer}))
		}
	}
	if len(tests) == 0 {
		return nil, notes, errs.Errorf(errs.Invalid, "%s holds no tests: it needs pairs such as 1.in and 1.ans, or 1.in and 1.out", folder)
	}
	return tests, notes, nil
}
