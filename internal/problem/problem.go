// Package problem is the one model of a problem, whatever format it was read
// from. A [Problem] is plain data that names each file by its path, hash and
// size. The contents come from an [Opener], so the same Problem serves whether
// its files are in a folder, a zip, the database or a worker's cache.
package problem

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// Problem is one problem. See [Problem.Encode] before changing a field.
type Problem struct {
	// Slug is the name of the package's folder, in lower case and with a
	// dash for anything but letters, digits and underscores.
	Slug string `json:"slug"`
	UUID string `json:"uuid,omitempty"`
	// Title is the English name if there is one. Names has each language's.
	Title string            `json:"title"`
	Names map[string]string `json:"names,omitempty"`
	// Contest is the first source, or else the name of what held the package.
	Contest     string   `json:"contest,omitempty"`
	Sources     []Origin `json:"sources,omitempty"`
	Credits     []Credit `json:"credits,omitempty"`
	License     string   `json:"license,omitempty"`
	RightsOwner string   `json:"rights_owner,omitempty"`
	Keywords    []string `json:"keywords,omitempty"`
	// Embargo is the time before which the problem is not to be published.
	Embargo time.Time `json:"embargo,omitzero"`

	// Scoring is set for a problem that its contest gave points for. If Points
	// is nil all the same, each group gets a verdict and no points.
	Scoring bool    `json:"scoring,omitempty"`
	Points  *Points `json:"points,omitempty"`
	Limits  Limits  `json:"limits"`
	// Languages are the only ones allowed, as codes of the ICPC format. An
	// empty list allows all.
	Languages []string `json:"languages,omitempty"`
	// InputFile and OutputFile are what a program reads and writes in its
	// working folder. An empty name stands for the standard stream.
	InputFile  string `json:"input_file,omitempty"`
	OutputFile string `json:"output_file,omitempty"`
	// Passes is the most runs of a program on one test of a multi-pass problem.
	// It is zero for any other.
	Passes int `json:"passes,omitempty"`

	// Tests are in the order to run them, samples first. No two are identical.
	Tests  []Test  `json:"tests"`
	Groups []Group `json:"groups"`
	// Samples are what the statement shows, which may differ from the tests.
	Samples []Sample `json:"samples,omitempty"`

	InputValidators []Program `json:"input_validators,omitempty"`
	// OutputValidators must all accept an output. If there is none, the
	// specification's default validator decides.
	OutputValidators []Program `json:"output_validators,omitempty"`
	// Interactor is set for an interactive problem: it talks to the program,
	// and judges it. If it accepts, any OutputValidators check the file that it wrote.
	Interactor *Program      `json:"interactor,omitempty"`
	Jury       []JuryProgram `json:"jury,omitempty"`
	// Included are files to build with every program that is judged, the
	// jury's too. Each Name is a language code of the specification ("cpp",
	// "python3"), or "default" for the languages that have no entry.
	Included []Program `json:"included,omitempty"`

	// Generator is given a seed as its argument, and prints an input.
	Generator *Program `json:"generator,omitempty"`
	// TestGenerators are the programs that the tests' commands name.
	TestGenerators []Program `json:"test_generators,omitempty"`
	// Rules say what a legal input looks like.
	Rules File `json:"rules,omitzero"`

	// Statements has English first. A language may have several formats.
	Statements []Statement `json:"statements,omitempty"`
	// StatementFiles are the pictures and LaTeX files beside the statements.
	// They are not all public: the jury's solution is often among them.
	StatementFiles []File `json:"statement_files,omitempty"`
	Attachments    []File `json:"attachments,omitempty"`
	// Constants are for LaTeX's \constant. Each {{name}} in a statement or a
	// program has been filled in already.
	Constants map[string]string `json:"constants,omitempty"`

	// Notes say what was left out or assumed, a sentence each.
	Notes []string `json:"notes,omitempty"`
	// Warnings are those of the Notes that whoever adds the problem should act on.
	Warnings []string `json:"-"`
}

// Note adds a note, which may quote the package, as one line.
func (p *Problem) Note(format string, args ...any) {
	p.Notes = append(p.Notes, typed.OneLine(fmt.Sprintf(format, args...)))
}

// Warn adds a note that needs attention.
func (p *Problem) Warn(format string, args ...any) {
	p.Note(format, args...)
	p.Warnings = append(p.Warnings, p.Notes[len(p.Notes)-1])
}

// Origin is a contest or course that a problem comes from.
type Origin struct {
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
}

// Credit names the people in one role, such as "authors" or "testers".
type Credit struct {
	Role  string   `json:"role"`
	Names []string `json:"names"`
}

// Slug turns a folder's name into a problem's slug.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	return strings.Join(words, "-")
}
