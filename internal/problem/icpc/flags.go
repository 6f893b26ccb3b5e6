package icpc

import (
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// groupFiles are the names of a folder's settings, in the old and new formats.
var groupFiles = []string{"testdata.yaml", "test_group.yaml"}

// settings hold for a folder of tests, or for one test. Each is inherited
// from the folder above unless it is set.
type settings struct {
	group       problem.Group
	inputFlags  problem.InputFlags
	outputFlags []string
	// files are the settings files from data down to here, of which the last ownFiles are its own.
	files    []value
	ownFiles int
}

// inherited gives a key's value in the nearest file that has it.
func (s settings) inherited(keys ...string) value { return nearest(s.files, keys) }

// own gives a key's value in the folder's own files.
func (s settings) own(keys ...string) value { return nearest(s.files[len(s.files)-s.ownFiles:], keys) }

func nearest(files []value, keys []string) value {
	for _, file := range slices.Backward(files) {
		if v := file.get(keys...); v.present() {
			return v
		}
	}
	return value{}
}

// refuseUnsupported names a key that would change a test's verdict, and is not honoured.
func (t *testReader) refuseUnsupported(base string, s settings) error {
	switch flags := s.inherited("grader_flags").words(); {
	case len(s.inherited("args").words()) > 0 || t.IsDir(base+".files"):
		return errs.Errorf(errs.Invalid, "%s gives the program arguments or files (args, .files), and here a program gets only standard input", base)
	case len(t.pkg.OutputValidators) > 1 && s.inherited("output_validator_flags").get("name").present():
		return errs.Errorf(errs.Invalid, "%s is for one of several output validators (output_validator_flags), and here all are run", base)
	case t.pkg.Scoring:
	case s.inherited("grading").text() == "custom":
		return errs.Errorf(errs.Invalid, "it has a custom grader (grading), but its type is not scoring")
	case slices.Contains(flags, "always_accept") || slices.Contains(flags, "accept_if_any_accepted"):
		return errs.Errorf(errs.Invalid, "it accepts programs that fail tests (grader_flags), but its type is not scoring")
	}
	return nil
}

func refuseStaticValidator(s settings) error {
	if s.inherited("static_validation_score").present() {
		return errs.Errorf(errs.Invalid, "it has a static validator (static_validation_score), which cannot be run here")
	}
	return nil
}

func (t *testReader) testSettings(base string) (settings, error) {
	s, err := t.folderSettings(path.Dir(base))
	if err != nil {
		return s, err
	}
	config, err := t.yaml(base + ".yaml")
	return t.override(s, config), err
}

func (t *testReader) folderSettings(dir string) (settings, error) {
	if dir == "." {
		return settings{outputFlags: t.problemFlags()}, nil
	}
	if s, ok := t.folders[dir]; ok {
		return s, nil
	}
	s, err := t.folderSettings(path.Dir(dir))
	if err != nil {
		return s, err
	}
	s.ownFiles = 0
	// In the legacy formats every folder is a group. Now only one with settings is.
	isGroup := t.legacy || path.Dir(dir) == "data"
	for _, name := range groupFiles {
		config, err := t.yaml(path.Join(dir, name))
		if err != nil {
			return s, err
		}
		s = t.override(s, config)
		isGroup = isGroup || t.IsFile(path.Join(dir, name))
	}
	if isGroup {
		s.group = problem.Group{Name: strings.TrimPrefix(dir, "data/"), InputFlags: s.inputFlags, OutputFlags: s.outputFlags}
	}
	t.folders[dir] = s
	return s, nil
}

// problemFlags are the output validator's arguments that come before a group's.
func (t *testReader) problemFlags() []string { return t.config.get("validator_flags").words() }

func (t *testReader) override(s settings, config value) settings {
	s.files, s.ownFiles = append(slices.Clip(s.files), config), s.ownFiles+1
	if flags := config.get("output_validator_args", "output_validator_flags"); flags.present() {
		if flags.isMap() {
			flags = flags.get("flags")
		}
		s.outputFlags = slices.Concat(t.problemFlags(), flags.words())
	}
	switch flags := config.get("input_validator_args", "input_validator_flags"); {
	case flags.get("name").present() && flags.get("flags").present():
		s.inputFlags = problem.InputFlags{ByName: map[string][]string{flags.get("name").text(): flags.get("flags").words()}}
	case flags.isMap():
		s.inputFlags = problem.InputFlags{ByName: make(map[string][]string)}
		for name, v := range flags.pairs() {
			s.inputFlags.ByName[name] = v.words()
		}
	case flags.present():
		s.inputFlags = problem.InputFlags{All: flags.words()}
	}
	return s
}
