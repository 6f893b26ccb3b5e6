package program

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A language is an entry of languages.yaml.
type language struct {
	Name        string `yaml:"name"`
	Extensions  words  `yaml:"extensions"`
	Build       words  `yaml:"build"`
	Sanitize    words  `yaml:"sanitize"`
	Run         words  `yaml:"run"`
	Env         words  `yaml:"env"`
	OutOfMemory string `yaml:"out_of_memory"`
	Runtime     string `yaml:"runtime"`
	Prefer      words  `yaml:"prefer"`

	id          string
	outOfMemory *regexp.Regexp
}

// words are written as a list, or as one line that is split at its spaces.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	if node.Kind == yaml.MappingNode {
		return fmt.Errorf("line %d: put quotes round a command that starts with a brace", node.Line)
	}
	return node.Decode((*[]string)(w))
}

const sourcesPlaceholder = "{sources}"

// expand fills in a command. Values holds each placeholder and then its value.
func expand(command, values, sources []string) []string {
	replacer := strings.NewReplacer(values...)
	var expanded []string
	for _, word := range command {
		if word == sourcesPlaceholder {
			expanded = append(expanded, sources...)
		} else {
			expanded = append(expanded, replacer.Replace(word))
		}
	}
	return expanded
}

// A Language describes an entry of the table to a person.
type Language struct {
	ID         string // such as "cpp"
	Name       string // such as "C++"
	Extensions []string
	Installed  bool
}

// Languages lists the table, by name.
func (r *Runner) Languages() []Language {
	var list []Language
	for _, l := range r.languages {
		if len(l.Extensions) > 0 { // not only another's runtime
			list = append(list, r.describe(l))
		}
	}
	slices.SortFunc(list, func(a, b Language) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// LanguageOf returns the language that a file's extension stands for.
func (r *Runner) LanguageOf(fileName string) (Language, bool) {
	if l := r.byExtension(fileName); l != nil {
		return r.describe(l), true
	}
	return Language{}, false
}

func (r *Runner) describe(l *language) Language {
	installed := r.isInstalled(l) || slices.ContainsFunc(l.Prefer, func(id string) bool { return r.isInstalled(r.byID(id)) })
	return Language{ID: l.id, Name: l.Name, Extensions: slices.Clone(l.Extensions), Installed: installed}
}

func (r *Runner) isInstalled(l *language) bool {
	_, noCompiler := r.withTool(l, l.Build)
	_, noRuntime := r.withTool(l, l.Run)
	return noCompiler == nil && noRuntime == nil
}

// byExtension minds case first, because .C is C++ and .c is C.
func (r *Runner) byExtension(fileName string) *language {
	extension := path.Ext(fileName)
	for _, spelling := range []string{extension, strings.ToLower(extension)} {
		for _, l := range r.languages {
			if slices.Contains(l.Extensions, spelling) {
				return l
			}
		}
	}
	return nil
}

func (r *Runner) byID(id string) *language {
	if i := slices.IndexFunc(r.languages, func(l *language) bool { return l.id == id }); i >= 0 {
		return r.languages[i]
	}
	return nil
}
