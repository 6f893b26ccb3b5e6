package problem

import (
	"path"
	"slices"
	"strings"
)

// Program is one source file, or a folder of them. A folder may have the
// scripts "build" and "run". An input validator may be a .ctd or .viva file.
type Program struct {
	// Name is the file's or the folder's.
	Name  string `json:"name"`
	Files []File `json:"files"`
	// Protocol is how a validator or an interactor is called.
	Protocol Protocol `json:"protocol,omitempty"`
}

// sourceEndings are those of the ICPC format's table of languages, and of
// its two languages for input validators.
var sourceEndings = strings.Fields(`.adb .a68 .apl .sh .c .cob .cc .cpp .cxx .c++ .cr .cs .d .dart .ex .erl .fth .4th
	.forth .frt .f90 .fs .ss .go .hs .java .js .jl .kt .lisp .cl .lua .mod .nim .m .ml .odin .pas .pm .php .pl .py .py2
	.py3 .rkt .rb .rs .scala .sim .st .sno .swift .ts .vb .zig .ctd .viva`)

// IsSource reports whether a file's name is that of a program's source.
func IsSource(name string) bool {
	return slices.Contains(sourceEndings, strings.ToLower(path.Ext(name)))
}

// Protocol is a way to call a validator and to read its decision.
type Protocol string

const (
	// ICPC validators accept with exit status 42. One for outputs is called as
	// "INPUT ANSWER FEEDBACK/ FLAGS... < OUTPUT", and rejects with 43.
	ICPC Protocol = ""
	// Testlib validators accept with exit status 0, and one for inputs also with
	// 42. A checker or an interactor is called as "INPUT OUTPUT ANSWER".
	Testlib Protocol = "testlib"
)

// Verdict is a test's outcome as the format names it. RTE includes running
// out of memory.
type Verdict string

// The verdicts that a package can expect.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	RTE Verdict = "RTE"
)

// JuryProgram is a solution from the package, right or wrong on purpose.
type JuryProgram struct {
	Program
	// Folder is its folder under submissions, such as "wrong_answer". A common
	// misspelling is replaced by the format's name.
	Folder string `json:"folder"`
	// Every test's verdict must be in Permitted, and at least one test's in
	// Required. An empty list asks for nothing.
	Permitted []Verdict `json:"permitted,omitempty"`
	Required  []Verdict `json:"required,omitempty"`
	// Language and EntryPoint are set if submissions.yaml gives them.
	Language   string `json:"language,omitempty"`
	EntryPoint string `json:"entry_point,omitempty"`
	// Points is what it must earn in all, if the package says.
	Points *Range `json:"points,omitempty"`
	// Claims are what it must do on parts of the tests.
	Claims []Claim `json:"claims,omitempty"`
	// Timed says whether the time limit is derived from it. If it is nil, that
	// goes for the accepted programs.
	Timed *bool `json:"timed,omitempty"`
}

// Claim is what a jury program must do on a group, or on some tests.
type Claim struct {
	// Name is the group's, or the pattern that matched the tests.
	Name      string    `json:"name"`
	Tests     []string  `json:"tests"`
	Permitted []Verdict `json:"permitted,omitempty"`
	Required  []Verdict `json:"required,omitempty"`
	// Points is what each of Groups must earn.
	Points *Range   `json:"points,omitempty"`
	Groups []string `json:"groups,omitempty"`
}

// Range is the numbers from Min to Max, both included.
type Range struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

// Contains reports whether points are in the range, but for rounding.
func (r Range) Contains(points float64) bool {
	return !exceeds(r.Min, points) && !exceeds(points, r.Max)
}

// Partial reports whether the program is meant to be accepted by the grading,
// with less than the most points.
func (p JuryProgram) Partial() bool { return p.Folder == "partially_accepted" }

// BoundsTime reports whether a derived time limit must leave room for the program.
func (p JuryProgram) BoundsTime() bool {
	if p.Timed != nil {
		return *p.Timed
	}
	return p.Accepted()
}

// Reference gives the program that answers the tests that have no answer: the
// first accepted one.
func (p *Problem) Reference() (JuryProgram, bool) {
	if i := slices.IndexFunc(p.Jury, JuryProgram.Accepted); i >= 0 {
		return p.Jury[i], true
	}
	return JuryProgram{}, false
}

// Accepted reports whether the program is meant to be right on every test.
func (p JuryProgram) Accepted() bool { return slices.Equal(p.Permitted, []Verdict{AC}) }
