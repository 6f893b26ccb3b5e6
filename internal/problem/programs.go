package problem

import "slices"

// Program is one source file, or a folder of them. A folder may have the
// scripts "build" and "run". An input validator may be a .ctd or .viva file.
type Program struct {
	// Name is the file's or the folder's.
	Name  string `json:"name"`
	Files []File `json:"files"`
}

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
}

// Accepted reports whether the program is meant to be right on every test.
func (p JuryProgram) Accepted() bool { return slices.Equal(p.Permitted, []Verdict{AC}) }
