package icpc

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// knownKeys are the keys of problem.yaml in any version of the format.
var knownKeys = strings.Fields(`problem_format_version type name uuid version author credits source source_url
	license rights_owner embargo_until limits validation validator_flags grading scoring keywords languages
	allow_file_writing constants`)

// yaml reads a settings file, which may be absent. One that cannot be read is
// an error, because it may say how outputs are to be checked.
func (r *reader) yaml(name string) (value, error) {
	if r.IsBroken(name) {
		return value{}, errs.Errorf(errs.Invalid, "%s is a link that leads outside the package or nowhere", name)
	}
	text, err := r.Text(name)
	if err != nil {
		return value{}, err
	}
	v, err := parseYAML(fillConstants(text, r.pkg.Constants))
	if err != nil {
		return value{}, tree.Unreadable(name, err)
	}
	if v.present() && !v.isMap() {
		return value{}, errs.Errorf(errs.Invalid, "%s is not a list of keys and values, such as \"name: Hello\"", name)
	}
	return v, nil
}

func (r *reader) readConfig(context.Context) (err error) {
	if r.config, err = r.yaml("problem.yaml"); err != nil {
		return err
	}
	ini, err := r.Text("domjudge-problem.ini")
	if err != nil {
		return err
	}
	r.ini = make(map[string]string)
	for line := range strings.Lines(ini) {
		if key, text, ok := strings.Cut(line, "="); ok {
			r.ini[strings.TrimSpace(key)] = strings.Trim(text, " \t\r\n'\"")
		}
	}

	version := r.config.get("problem_format_version").text()
	r.legacy = version == "" || strings.HasPrefix(version, "legacy")
	if !r.legacy && !strings.HasPrefix(version, "2025-09") && !strings.HasPrefix(version, "2023-07") {
		r.pkg.Warn("Format version %q is unknown, so the package was read as 2025-09.", version)
	}
	for key := range r.config.pairs() {
		if !slices.Contains(knownKeys, key) {
			r.leave(leftUnknownKey, key)
		}
	}
	if languages := r.config.get("languages").words(); len(languages) > 0 && languages[0] != "all" {
		r.pkg.Languages = languages
	}
	r.readConstants()
	return nil
}

// declares reports whether the type or the validation of the problem has a word.
func (r *reader) declares(word string) bool {
	validation := r.config.get("validation")
	words := slices.Concat(r.config.get("type").words(), validation.words())
	return slices.Contains(strings.Fields(strings.ToLower(strings.Join(words, " "))), word) ||
		validation.get(word).text() == "true"
}

// readType refuses the kinds of problem that are not judged by running a program.
func (r *reader) readType(context.Context) error {
	for word := range strings.FieldsSeq(strings.ToLower(strings.Join(r.config.get("type").words(), " "))) {
		if !slices.Contains([]string{"pass-fail", "scoring", "interactive", "multi-pass", "multipass"}, word) {
			return errs.Errorf(errs.Invalid, "it is a %.40s problem (type in problem.yaml), which cannot be judged here", word)
		}
	}
	r.pkg.Scoring = r.declares("scoring")
	if r.declares("score") && !r.pkg.Scoring {
		return errs.Errorf(errs.Invalid, "its validator gives scores (validation in problem.yaml), but its type is not scoring")
	}
	return nil
}

func (r *reader) isInteractive() bool { return r.declares("interactive") || r.ini["special_run"] != "" }

func (r *reader) isMultiPass() bool { return r.declares("multi-pass") || r.declares("multipass") }

var (
	emailPattern     = regexp.MustCompile(`\s*<[^>]*@[^>]*>`)
	separatorPattern = regexp.MustCompile(`\s*,\s*(and\s+)?|\s+and\s+`)
)

func (r *reader) readCredits() {
	p, config := r.pkg, r.config
	p.UUID = config.get("uuid").text()
	p.License = strings.ToLower(config.get("license").text())
	p.RightsOwner = config.get("rights_owner").text()
	p.Keywords = config.get("keywords").words()
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if t, err := time.Parse(layout, config.get("embargo_until").text()); err == nil {
			p.Embargo = t.UTC()
		}
	}
	for _, source := range config.get("source").items() {
		if name := cmp.Or(source.text(), source.get("name").text()); name != "" {
			p.Sources = append(p.Sources, problem.Origin{Name: name, URL: cmp.Or(source.get("url").text(), config.get("source_url").text())})
			p.Contest = p.Sources[0].Name
		}
	}

	credit := func(role string, names []string) {
		if len(names) > 0 {
			p.Credits = append(p.Credits, problem.Credit{Role: role, Names: names})
		}
	}
	credits := config.get("credits", "author")
	if !credits.isMap() {
		var authors []string
		for _, names := range people(credits) {
			authors = append(authors, separatorPattern.Split(names, -1)...)
		}
		credit("authors", authors)
	}
	for role, v := range credits.pairs() {
		names := people(v)
		if role == "translators" {
			for _, translators := range v.pairs() {
				names = append(names, people(translators)...)
			}
		}
		credit(role, names)
	}
}

// people gives the names in a list of people, without their email addresses.
func people(v value) (names []string) {
	for _, person := range v.items() {
		if name := emailPattern.ReplaceAllString(cmp.Or(person.text(), person.get("name").text()), ""); name != "" {
			names = append(names, name)
		}
	}
	return names
}
