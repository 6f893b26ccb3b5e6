package program

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"
)

//go:embed languages.yaml
var builtInLanguages []byte

// config is the built-in table with a person's changes.
type config struct {
	languages  []*language // the person's own first, so that they win an extension
	toolchains []string
}

type configFile struct {
	Languages  map[string]language `yaml:"languages"`
	Toolchains []string            `yaml:"toolchains"`
}

func loadConfig(path string) (config, error) {
	path = cmp.Or(path, os.Getenv("ARCHIVE_LANGUAGES"))
	optional := path == ""
	if dir, err := os.UserConfigDir(); optional && err == nil {
		path = filepath.Join(dir, "contest-archive", "languages.yaml")
	}
	text, err := os.ReadFile(path)
	if err != nil && (!optional || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission)) {
		return config{}, fmt.Errorf("reading the table of languages: %w", err)
	}
	c, err := parseConfig(text)
	if err != nil {
		return config{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func parseConfig(text []byte) (config, error) {
	var builtIn, own configFile
	if err := errors.Join(decodeYAML(builtInLanguages, &builtIn), decodeYAML(text, &own)); err != nil {
		return config{}, err
	}
	ids := slices.Sorted(maps.Keys(own.Languages))
	for _, id := range slices.Sorted(maps.Keys(builtIn.Languages)) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	c := config{toolchains: own.Toolchains}
	for _, id := range ids {
		l := builtIn.Languages[id].changedBy(own.Languages[id])
		l.id, l.Name = id, cmp.Or(l.Name, id)
		if err := l.check(); err != nil {
			return config{}, fmt.Errorf("language %s: %w", id, err)
		}
		if i := slices.IndexFunc(l.Prefer, func(other string) bool { return !slices.Contains(ids, other) }); i >= 0 {
			return config{}, fmt.Errorf("language %s: it prefers %s, which is not in the table", id, l.Prefer[i])
		}
		c.languages = append(c.languages, &l)
	}
	return c, nil
}

func decodeYAML(text []byte, into *configFile) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (l language) changedBy(change language) language {
	l.Name, l.OutOfMemory = cmp.Or(change.Name, l.Name), cmp.Or(change.OutOfMemory, l.OutOfMemory)
	if len(l.Prefer) > 0 && (change.Build != nil || change.Run != nil) { // the person has chosen the runtime
		l.Prefer, l.Runtime = nil, ""
	}
	l.Runtime = cmp.Or(change.Runtime, l.Runtime)
	for field, value := range map[*words]words{
		&l.Extensions: change.Extensions, &l.Env: change.Env, &l.Prefer: change.Prefer,
		&l.Build: change.Build, &l.Sanitize: change.Sanitize, &l.Run: change.Run,
	} {
		if value != nil {
			*field = value
		}
	}
	return l
}

var placeholder = regexp.MustCompile(`\{[a-z_]+\}`)

func (l *language) check() (err error) {
	if len(l.Run) == 0 || len(l.Extensions) == 0 && l.Runtime == "" {
		return errors.New("it needs extensions and a run command")
	}
	for i, extension := range l.Extensions {
		if filepath.Ext(extension) != extension {
			l.Extensions[i] = "." + extension
		}
	}
	known := append(new(build).placeholders("", 0), standardPlaceholder)
	for _, word := range slices.Concat(l.Build, l.Sanitize, l.Run, l.Env) {
		for _, name := range placeholder.FindAllString(word, -1) {
			if word != sourcesPlaceholder && !slices.Contains(known, name) {
				return fmt.Errorf("%s in %q is not a placeholder that can stand there", name, word)
			}
		}
	}
	l.outOfMemory, err = regexp.Compile(l.OutOfMemory)
	return err
}
