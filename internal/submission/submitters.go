package submission

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Level is the folders at one depth of a batch that hold its inputs.
type Level struct {
	Number int // from 1, for the top
	Names  []string
}

// String lists the first few names.
func (l Level) String() string { return english.WordSeries(fewOf(l.Names), "and") }

// A LevelError asks which level of a class's folders names the submitters.
type LevelError struct{ Levels []Level }

func (e *LevelError) Error() string {
	choices := make([]string, len(e.Levels))
	for i, level := range e.Levels {
		choices[i] = fmt.Sprintf("level %d has %s", level.Number, level)
	}
	return "it is not clear which folders name the submitters (" + strings.Join(choices, "; ") + "), so nothing was stored"
}

// workFolder matches the usual names of folders that sort work, not people.
var workFolder = regexp.MustCompile(`(?i)^(class|students|submissions|uploads|assignment|homework|hw|week|lab|group|section|part|problem|task|` +
	`question|exercise|easy|medium|hard|small|large|test|case|sample|example|input|output|in|out|data|src)s?[\W_]*\d*$`)

// chooseLevel returns the level of folders that names the inputs' submitters. That
// is the only one with several names that could be people's, or for one person's
// work the only one with such a name. It checks a level that the sender has chosen.
func chooseLevel(problems puzzle.Problems, inputs []string, chosen int) (int, error) {
	levels := levelsOf(inputs)
	if len(levels) == 0 {
		return 0, errs.Errorf(errs.Invalid, "no input is in a folder that could name its submitter, so nothing was stored: give each person's files a folder")
	}
	if 1 <= chosen && chosen <= len(levels) {
		return chosen, nil
	}
	var several, single []int
	for _, level := range levels {
		people := slices.DeleteFunc(slices.Clone(level.Names), func(name string) bool {
			return workFolder.MatchString(name) || slices.Contains(problems.Slugs(), strings.ToLower(strings.ReplaceAll(name, "-", "")))
		})
		if len(people) > 1 {
			several = append(several, level.Number)
		} else if len(people) == 1 {
			single = append(single, level.Number)
		}
	}
	if several == nil {
		several = single
	}
	if chosen == 0 && len(several) == 1 {
		return several[0], nil
	}
	return 0, errs.Wrap(errs.Invalid, &LevelError{levels})
}

// maxLevels bounds the choices in a batch of very deep folders.
const maxLevels = 16

func levelsOf(inputs []string) (levels []Level) {
	for number := 1; number <= maxLevels; number++ {
		names := map[string]bool{}
		for _, input := range inputs {
			names[folderAt(input, number)] = true
		}
		if delete(names, ""); len(names) == 0 {
			break
		}
		levels = append(levels, Level{number, slices.Sorted(maps.Keys(names))})
	}
	return levels
}

// folderAt returns a file's folder at a level, or "" if it has none there.
func folderAt(name string, level int) string {
	if folders := unpack.Folders(name); 1 <= level && level <= len(folders) {
		return typed.OneLine(folders[level-1])
	}
	return ""
}
