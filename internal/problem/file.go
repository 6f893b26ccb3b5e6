package problem

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"slices"
)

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

// Exists is false for the zero File, which stands for none.
func (f File) Exists() bool { return f.Hash != "" }

// Opener gives the contents of a package's files. It is safe for concurrent use.
type Opener interface {
	Open(ctx context.Context, file File) (io.ReadCloser, error)
}

// MemoryFiles is an [Opener] that holds contents by their hash. Add them all before it is in use.
type MemoryFiles map[string][]byte

// Add keeps some contents, and returns the file that names them.
func (m MemoryFiles) Add(path string, data []byte) File {
	file := File{Path: path, Hash: Hash(data), Size: int64(len(data))}
	m[file.Hash] = data
	return file
}

// Open implements Opener.
func (m MemoryFiles) Open(_ context.Context, file File) (io.ReadCloser, error) {
	data, ok := m[file.Hash]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: file.Path, Err: fs.ErrNotExist}
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}

// Openers is an [Opener] that opens a file with the first of them that can.
type Openers []Opener

// Open implements Opener.
func (all Openers) Open(ctx context.Context, file File) (r io.ReadCloser, err error) {
	for _, files := range all {
		if r, err = files.Open(ctx, file); err == nil {
			break
		}
	}
	return r, err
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

// Files lists every file that the problem names. Contents may repeat.
func (p *Problem) Files() []File {
	var files []File
	for _, t := range p.Tests {
		files = append(files, t.Input, t.Answer)
	}
	for _, s := range p.Samples {
		files = append(files, s.Input, s.Answer, s.Interaction)
	}
	for _, program := range p.programs() {
		files = append(files, program.Files...)
	}
	for _, s := range p.Statements {
		files = append(files, s.File)
	}
	files = slices.Concat(files, p.StatementFiles, p.Attachments, []File{p.Rules})
	return slices.DeleteFunc(files, func(f File) bool { return !f.Exists() })
}

func (p *Problem) programs() []Program {
	programs := slices.Concat(p.InputValidators, p.OutputValidators, p.Included, p.TestGenerators)
	for _, member := range p.Jury {
		programs = append(programs, member.Program)
	}
	optional := []*Program{p.Interactor, p.Generator}
	if p.Points != nil {
		optional = append(optional, p.Points.Grader)
	}
	for _, program := range optional {
		if program != nil {
			programs = append(programs, *program)
		}
	}
	return programs
}
