package intake

import (
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Role is what a file is for, among others.
type Role int

// The roles.
const (
	OtherFile Role = iota
	InputFile
	OutputFile
)

// outputExtensions are those under which people save what a program printed.
var outputExtensions = []string{"", ".txt", ".log", ".out", ".output", ".ans", ".res"}

// Glance tells a file's role from its name and its start alone, so it takes little
// time or memory.
func Glance(known puzzle.Problems, file unpack.File) Role {
	extension := strings.ToLower(path.Ext(file.Name))
	switch {
	case file.Skipped != "" && file.Data == nil:
		return OtherFile
	case unpack.IsPacked(file.Data) && extension == ".xlsx":
		return InputFile
	case unpack.IsPacked(file.Data):
		return OtherFile
	}
	// Twice the head, so that the document knows that its head may end within a line.
	doc := Open(known, file.Data[:min(len(file.Data), 2*len(head(file.Data)))])
	if file.Skipped == "" && slices.ContainsFunc(known, doc.isClean) {
		return InputFile
	}
	if _, isText := doc.Text(); !isText {
		return OtherFile
	}
	if doc.prepare() == nil && slices.ContainsFunc(known, func(p puzzle.Problem) bool { return doc.isOutput(p.Describe()) }) {
		return OutputFile
	}
	// A wrong output may hold anything, or nothing.
	if slices.Contains(outputExtensions, extension) && unpack.IsNamedAsOutput(path.Base(file.Name)) && file.Answer == nil {
		return OutputFile
	}
	if isInput, _ := doc.IsMeantAsInput(file.Name); isInput && file.Skipped == "" {
		return InputFile
	}
	return OtherFile
}
