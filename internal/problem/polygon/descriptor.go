package polygon

import (
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// descriptor is the part of problem.xml that is used.
type descriptor struct {
	XMLName    xml.Name `xml:"problem"`
	Names      []name   `xml:"names>name"`
	Statements []struct {
		Language string `xml:"language,attr"`
		Path     string `xml:"path,attr"`
		Type     string `xml:"type,attr"`
	} `xml:"statements>statement"`
	Judging struct {
		InputFile  string    `xml:"input-file,attr"`
		OutputFile string    `xml:"output-file,attr"`
		RunCount   int       `xml:"run-count,attr"`
		Percent    bool      `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []testset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		Path     string  `xml:"path,attr"`
		ForTypes string  `xml:"for-types,attr"`
		Assets   []asset `xml:"assets>asset"`
	} `xml:"files>resources>file"`
	Executables []source `xml:"files>executables>executable>source"`
	Checkers    []source `xml:"assets>checker>source"`
	Interactors []source `xml:"assets>interactor>source"`
	Validators  []source `xml:"assets>validators>validator>source"`
	Solutions   []struct {
		Tag    string `xml:"tag,attr"`
		Source source `xml:"source"`
	} `xml:"assets>solutions>solution"`
	Tags []name `xml:"tags>tag"`
}

type name struct {
	Language string `xml:"language,attr"`
	Value    string `xml:"value,attr"`
}

type asset struct {
	Name string `xml:"name,attr"`
}

type source struct {
	Path string `xml:"path,attr"`
	// Type is the compiler, such as "cpp.g++17" or "python.2".
	Type string `xml:"type,attr"`
}

type testset struct {
	Name          string  `xml:"name,attr"`
	Milliseconds  int64   `xml:"time-limit"`
	Memory        int64   `xml:"memory-limit"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []test  `xml:"tests>test"`
	Groups        []group `xml:"groups>group"`
}

type test struct {
	Command string `xml:"cmd,attr"`
	// FromFile is set if the command writes several tests, as files.
	FromFile string  `xml:"from-file,attr"`
	Sample   bool    `xml:"sample,attr"`
	Group    string  `xml:"group,attr"`
	Points   float64 `xml:"points,attr"`
}

type group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// decode reads XML that is UTF-8 by now, whatever its first line says.
func decode(text string, into any) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder.Decode(into)
}

// ContestName gives the name in a folder's contest.xml, if there is one to read.
func ContestName(fsys fs.FS, dir string) string {
	var contest struct {
		Names []name `xml:"names>name"`
	}
	text, _ := tree.ReadText(fsys, path.Join(dir, "contest.xml"))
	if decode(text, &contest) != nil || len(contest.Names) == 0 {
		return ""
	}
	english := slices.IndexFunc(contest.Names, func(n name) bool { return n.Language == "english" })
	return contest.Names[max(english, 0)].Value
}
