// Package problem is the one model of a problem, whatever format it was read
// from. A [Problem] is plain data that names each file by its path, hash and
// size. The contents come from an [Opener], so the same Problem serves whether
// its files are in a folder, a zip, the database or a worker's cache.
package problem

import (
	"context"
	"io"
	"time"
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

	// Scoring is set for a problem that its contest gave points for. It is
	// judged on all its tests, with a verdict for each group and no points.
	Scoring bool   `json:"scoring,omitempty"`
	Limits  Limits `json:"limits"`

	// Tests are in the order to run them, samples first. No two are identical.
	Tests  []Test  `json:"tests"`
	Groups []Group `json:"groups"`
	// Samples are what the statement shows, which may differ from the tests.
	Samples []Sample `json:"samples,omitempty"`

	InputValidators []Program `json:"input_validators,omitempty"`
	// OutputValidators must all accept an output. If there is none, the
	// specification's default validator decides.
	OutputValidators []Program     `json:"output_validators,omitempty"`
	Jury             []JuryProgram `json:"jury,omitempty"`
	// Included are files to build with every program that is judged, the
	// jury's too. Each Name is a language code of the specification ("cpp",
	// "python3"), or "default" for the languages that have no entry.
	Included []Program `json:"included,omitempty"`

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
}

// File names some contents.
type File struct {
	// Path has forward slashes. It is relative to the program, the statement
	// folder or the attachments that the file is part of, and for a test to
	// the package.
	Path string `json:"path"`
	// Hash is the SHA-256 of the contents, in hexadecimal.
	Hash string `json:"hash"`
	Size int64  `json:"size"`
}

// Opener gives the contents of a package's files. It is safe for concurrent use.
type Opener interface {
	Open(ctx context.Context, file File) (io.ReadCloser, error)
}

// ReadFile returns the whole contents of a file.
func ReadFile(ctx context.Context, files Opener, file File) ([]byte, error) {
	r, err := files.Open(ctx, file)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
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

// Limits are the problem's own or the defaults; none is zero. Sizes are in bytes.
type Limits struct {
	Time time.Duration `json:"time"`
	// TimeAssumed is set if the package states no time limit.
	TimeAssumed      bool          `json:"time_assumed,omitempty"`
	Memory           int64         `json:"memory"`
	Output           int64         `json:"output"`
	Code             int64         `json:"code"`
	CompilationTime  time.Duration `json:"compilation_time"`
	ValidationTime   time.Duration `json:"validation_time"`
	ValidationMemory int64         `json:"validation_memory"`
}

// Statement is the problem's text in one language.
type Statement struct {
	Language string `json:"language"`
	// Format is "tex", "md" or "pdf".
	Format string `json:"format"`
	File   File   `json:"file"`
}

// Files lists every file that the package names. Contents may repeat.
func (p *Problem) Files() []File {
	var files []File
	for _, t := range p.Tests {
		files = append(files, t.Input, t.Answer)
	}
	for _, s := range p.Samples {
		files = append(files, s.Input, s.Answer)
	}
	for _, programs := range [][]Program{p.InputValidators, p.OutputValidators, p.Included} {
		for _, program := range programs {
			files = append(files, program.Files...)
		}
	}
	for _, program := range p.Jury {
		files = append(files, program.Files...)
	}
	for _, s := range p.Statements {
		files = append(files, s.File)
	}
	return append(append(files, p.StatementFiles...), p.Attachments...)
}
