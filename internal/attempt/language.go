package attempt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/text/charset"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/store/attemptdb"
)

// longestName is in bytes, and leaves a compiler room to add to it.
const longestName = 200

// Text returns a source as text to show.
func Text(source []byte) string { return strings.ToValidUTF8(string(charset.Decode(source)), "\uFFFD") }

// Languages lists the languages that an attempt may be in. It is empty if the
// server runs no programs.
func (as *Attempts) Languages() []program.Language {
	judging := as.judging.Load()
	if judging == nil {
		return nil
	}
	return installed(judging.Languages)
}

func installed(languages []program.Language) []program.Language {
	return slices.DeleteFunc(slices.Clone(languages), func(l program.Language) bool { return !l.Installed })
}

// chooseLanguage returns an upload's language, and a file name that says it.
func chooseLanguage(languages []program.Language, u attemptdb.Upload) (fileName, language string, err error) {
	fileName = typed.Name(u.Name[strings.LastIndexAny(u.Name, `/\`)+1:])
	extension := path.Ext(fileName)
	if len(fileName) > longestName || strings.IndexAny(fileName, ".-@") == 0 { // a compiler might take it for an option
		fileName = "main" + extension
	}
	i := indexByExtension(languages, extension)
	if u.Language != "" {
		i = slices.IndexFunc(languages, func(l program.Language) bool { return l.ID == u.Language || strings.EqualFold(l.Name, u.Language) })
	} else if i < 0 {
		guess, _ := program.Detect([]byte(Text(u.Source)))
		i = indexByExtension(languages, path.Ext(guess))
	}

	var names []string
	for _, l := range installed(languages) {
		names = append(names, l.Name)
	}
	choices := english.WordSeries(names, "or")
	switch {
	case i < 0 && u.Language != "":
		return "", "", errs.Errorf(errs.Invalid, "there is no language %q: this server runs %s", u.Language, choices)
	case i < 0:
		return "", "", errs.Errorf(errs.Invalid, "the language cannot be told from this source: choose it, or name the file as in main.cpp; this server runs %s", choices)
	case !languages[i].Installed:
		return "", "", errs.Errorf(errs.Invalid, "this server has no compiler for %s: it runs %s", languages[i].Name, choices)
	}
	if indexByExtension(languages, extension) != i {
		fileName = cmp.Or(strings.TrimSuffix(fileName, extension), "main") + languages[i].Extensions[0]
	}
	return fileName, languages[i].Name, nil
}

func indexByExtension(languages []program.Language, extension string) int {
	for _, e := range []string{extension, strings.ToLower(extension)} {
		if i := slices.IndexFunc(languages, func(l program.Language) bool { return slices.Contains(l.Extensions, e) }); i >= 0 {
			return i
		}
	}
	return -1
}
