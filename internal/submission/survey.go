package submission

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// ErrPackage refuses a batch that holds a problem package, unless the sender has
// set [Upload].PublishPackage: its secret tests would be there for all to read.
var ErrPackage = errs.Errorf(errs.Conflict, "this looks like a problem package, so nothing was stored")

// A survey is what one file of a batch cannot tell by itself.
type survey struct {
	inputs  map[string]int      // by folder: how many it holds
	outputs map[string][]string // by folder: those that pair with no input
	// These are for a class's batch. ownOutputs is outputs by person, and keysGiven says
	// that somebody has an answer key as well as an output.
	ownOutputs map[string][]string
	keysGiven  bool
}

// Survey looks through a batch before any of it is stored, and returns u ready for
// [Upload.For]. It refuses with [ErrPackage] or a [*LevelError].
func (u Upload) Survey(problems puzzle.Problems, files iter.Seq[unpack.File]) (Upload, error) {
	u.survey = survey{inputs: map[string]int{}, outputs: map[string][]string{}, ownOutputs: map[string][]string{}}
	var inputs, outputs, keys []string
	for file := range files {
		if icpc.MarksPackage(file.Name) && !u.PublishPackage {
			return u, ErrPackage
		}
		switch folder := path.Dir(file.Name); intake.Glance(problems, file) {
		case intake.InputFile:
			inputs = append(inputs, file.Name)
			u.survey.inputs[folder]++
			u.survey.keysGiven = u.survey.keysGiven || file.HasKey
			if unpack.IsNamedAsKey(file.AnswerName) {
				keys = append(keys, file.AnswerName)
			}
		case intake.OutputFile:
			outputs = append(outputs, file.Name)
			u.survey.outputs[folder] = append(u.survey.outputs[folder], file.Name)
		}
	}
	var err error
	if !u.SubmitterFromFolder {
		u.SubmitterLevel = 0
	} else if inputs != nil {
		u.SubmitterLevel, err = chooseLevel(problems, inputs, u.SubmitterLevel)
	}
	for _, name := range outputs {
		if owner := folderAt(name, u.SubmitterLevel); owner != "" && !unpack.IsNamedAsKey(name) {
			u.survey.ownOutputs[owner] = append(u.survey.ownOutputs[owner], name)
		}
	}
	u.survey.keysGiven = u.survey.keysGiven || slices.ContainsFunc(keys, func(key string) bool {
		return len(u.survey.ownOutputs[folderAt(key, u.SubmitterLevel)]) > 0
	})
	return u, err
}

// credit gives u the submitter and the output of a file, and notes any doubt.
func (u *Upload) credit(file unpack.File) {
	note := func(format string, args ...any) {
		u.notes = append(u.notes, typed.OneLine(fmt.Sprintf(format, args...)))
	}
	if file.Note != "" {
		note("%s", file.Note)
	}
	if owner := folderAt(file.Name, u.SubmitterLevel); owner != "" {
		u.Submitter, u.Credit = owner, ""
	} else if u.SubmitterFromFolder {
		note("This file is in nobody's folder, so it is filed under whoever sent it.")
	}
	if doubt := u.doubt(file); doubt != "" {
		note("No output was checked: %s.", doubt)
	} else if u.Answer = file.Answer; u.SubmitterFromFolder && unpack.IsNamedAsKey(file.AnswerName) {
		note("The only output here is %s, so that was checked. Its name is also that of an answer key.", path.Base(file.AnswerName))
	}
}

// doubt says why the output that a file is paired with may not be its own, if so.
func (u Upload) doubt(file unpack.File) string {
	if file.Answer == nil {
		return ""
	}
	if folderAt(file.AnswerName, u.SubmitterLevel) != folderAt(file.Name, u.SubmitterLevel) {
		return fmt.Sprintf("%s and %s are in different people's folders", file.Name, file.AnswerName)
	}
	if rivals := u.survey.rivals(file, folderAt(file.Name, u.SubmitterLevel)); len(rivals) > 0 {
		return fmt.Sprintf("the output for %s could be %s, so send it again with only one",
			file.Name, english.WordSeries(fewOf(slices.Insert(rivals, 0, file.AnswerName)), "or"))
	}
	if u.SubmitterFromFolder && unpack.IsNamedAsKey(file.AnswerName) && (u.survey.keysGiven || strings.Contains(strings.ToLower(file.AnswerName), "expected")) {
		return fmt.Sprintf("%s seems to be an answer key, so if it is the program's output, send it again as an .out file", file.AnswerName)
	}
	return ""
}

// rivals returns the files that could be an input's output as well as the one that
// its name pairs it with. That one may be the key that came with the input, while
// the program's output lies beside it, or elsewhere in its owner's folder, under any name.
func (s survey) rivals(file unpack.File, owner string) []string {
	rivals, folder := slices.Clone(file.Rivals), path.Dir(file.Name)
	isKey := unpack.IsNamedAsKey(file.AnswerName)
	if !isKey && s.inputs[folder] > 1 {
		return rivals
	}
	others := s.outputs[folder]
	if isKey && owner != "" {
		others = s.ownOutputs[owner]
	}
	for _, name := range others {
		// 2.out is for an input that is missing, and a key is no rival to an output.
		if number := digits(name); (number == "" || number == digits(file.Name) || digits(file.Name) == "") && !unpack.IsNamedAsKey(name) {
			rivals = append(rivals, name)
		}
	}
	return rivals
}

// digits returns those of a file's own name.
func digits(name string) string {
	return strings.Join(strings.FieldsFunc(path.Base(name), func(c rune) bool { return !unicode.IsDigit(c) }), "")
}

// fewOf shortens a long list of names for a message.
func fewOf(names []string) []string {
	const most = 3
	if more := len(names) - most; more > 1 {
		return append(names[:most:most], humanize.Comma(int64(more))+" more")
	}
	return names
}
