package icpc

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// program reads the file or folder at a path. If that is no whole program,
// it is noted and the result has no files.
func (r *reader) program(ctx context.Context, at string) (problem.Program, error) {
	program := problem.Program{Name: path.Base(at)}
	files, broken, err := r.Walk(at)
	scripted := r.IsFile(at+"/build") || r.IsFile(at+"/run")
	r.leave(leftBrokenLink, broken...)
	switch {
	case err != nil:
		return program, err
	case !r.IsFile(at) && !r.IsDir(at):
		r.leave(leftBrokenLink, at)
		return program, nil
	case len(broken) > 0:
		r.leave(leftIncomplete, at)
		return program, nil
	case !scripted && !slices.ContainsFunc(files, problem.IsSource):
		r.leave(leftNoProgram, at)
		return program, nil
	}
	program.Files, err = r.programFiles(ctx, at, files, scripted)
	return program, err
}

// builtEndings are those of what a compiler leaves beside a source. Any other binary file may be data.
var builtEndings = []string{"", ".out", ".exe", ".o", ".obj", ".gch", ".class", ".pyc"}

func (r *reader) programFiles(ctx context.Context, at string, names []string, keepBuilt bool) (files []problem.File, _ error) {
	for _, name := range names {
		s, err := r.Scan(ctx, name)
		if err != nil {
			return nil, err
		}
		if s.Binary && !keepBuilt && slices.Contains(builtEndings, strings.ToLower(path.Ext(name))) {
			r.leave(leftNoProgram, name)
			continue
		}
		file, err := r.fill(ctx, s)
		if err != nil {
			return nil, err
		}
		if file.Path = strings.TrimPrefix(name, at+"/"); name == at {
			file.Path = path.Base(at)
		}
		files = append(files, file)
	}
	return files, nil
}

// validators reads the programs in a folder. If the folder is itself one
// program, as it is when a header lies beside a source, it reads that.
func (r *reader) validators(ctx context.Context, dir string, isOne bool) (programs []problem.Program, _ error) {
	var paths, sources []string
	var hasHeader bool
	for _, name := range r.List(dir) {
		paths = append(paths, path.Join(dir, name))
		hasHeader = hasHeader || path.Ext(name) == ".h" || path.Ext(name) == ".hpp"
		if problem.IsSource(name) || r.IsDir(path.Join(dir, name)) {
			sources = append(sources, name)
		}
	}
	wrapsOne := len(paths) == 1 && r.IsDir(paths[0])
	if len(paths) > 0 && !wrapsOne && (isOne || hasHeader && len(sources) == 1) {
		paths = []string{dir}
	}
	for _, at := range paths {
		program, err := r.program(ctx, at)
		if err != nil {
			return nil, err
		}
		if len(program.Files) > 0 {
			programs = append(programs, program)
		}
	}
	return programs, nil
}

func (r *reader) readInputValidators(ctx context.Context) error {
	for _, dir := range []string{"input_validators", "input_format_validators", "input_validator"} {
		programs, err := r.validators(ctx, dir, false)
		if err != nil {
			return err
		}
		r.pkg.InputValidators = append(r.pkg.InputValidators, programs...)
	}
	return nil
}

// readOutputValidators reads the custom checker. The legacy formats declare
// one in problem.yaml, and the newer ones by having its folder.
func (r *reader) readOutputValidators(ctx context.Context) (err error) {
	dir := "output_validator"
	if !r.Has(dir) {
		dir += "s"
	}
	exists := r.Has(dir) && (!r.IsDir(dir) || len(r.List(dir)) > 0)
	declared := r.declares("custom") || r.isInteractive() || r.isMultiPass() || r.ini["special_compare"] != "" ||
		exists && (!r.legacy || dir == "output_validator" && !r.declares("default"))
	if !declared {
		if exists {
			r.pkg.Warn("%s is not used, because problem.yaml does not say \"validation: custom\".", dir)
		}
		return nil
	}
	if r.pkg.OutputValidators, err = r.validators(ctx, dir, dir == "output_validator"); err != nil {
		return err
	}
	if broken := r.left[leftBrokenLink]; len(broken) > 0 {
		return errs.Errorf(errs.Invalid, "its custom checker is missing a file: %s is a link that leads outside the package or nowhere", broken[0])
	}
	if len(r.pkg.OutputValidators) == 0 {
		return errs.Errorf(errs.Invalid, "it declares a custom checker, which is missing: there is no program in %s", dir)
	}
	return nil
}

// readInteractor takes the output validator of an interactive problem as its interactor.
func (r *reader) readInteractor(context.Context) error {
	validators := r.pkg.OutputValidators
	if (r.isInteractive() || r.isMultiPass()) && len(validators) > 1 {
		return errs.Errorf(errs.Invalid, "it has %d output validators, and an interactive or multi-pass problem can have only one", len(validators))
	}
	if r.isInteractive() {
		r.pkg.Interactor, r.pkg.OutputValidators = &validators[0], nil
	}
	return nil
}

func (r *reader) readIncluded(ctx context.Context) error {
	for _, language := range r.List("include") {
		dir := path.Join("include", language)
		if !r.IsDir(dir) {
			r.leave(leftUnused, dir)
			continue
		}
		names, err := r.files(dir)
		if err != nil {
			return err
		}
		files, err := r.programFiles(ctx, dir, names, true)
		if err != nil {
			return err
		}
		if len(files) > 0 {
			r.pkg.Included = append(r.pkg.Included, problem.Program{Name: language, Files: files})
		}
	}
	return nil
}
