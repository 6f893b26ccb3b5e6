package icpc

import (
	"path"
	"slices"
	"strings"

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
	hasArgs     bool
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
	if args := config.get("args"); args.present() {
		s.hasArgs = len(args.words()) > 0
	}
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
