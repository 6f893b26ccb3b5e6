package main

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contestarchive/contest-archive/internal/archive"
	"github.com/contestarchive/contest-archive/web"
)

var recordRelease = flag.Bool("record-release", false, "record the checked-out commit as a release, in testdata/released")

// withdrawn lists what a release had, and no manual offered to programs.
var withdrawn = surface{
	"route GET /sent/_": true, // showed a form's reply for two hours, to the browser that sent it
}

// TestReleasesKeepWorking fails when a command, a flag, a route, a parameter, a
// JSON field or an export column of a release is gone or has changed. Each file
// in testdata/released lists those of one release, and is never edited. Its name
// is the release's commit.
//
// To add a release, run this on its commit, and commit the new file:
//
//	go test ./cmd/archive -run TestReleasesKeepWorking -record-release
func TestReleasesKeepWorking(t *testing.T) {
	server := startServerProcess(t, filepath.Join(t.TempDir(), "archive.db"))
	now := surface{}
	now.addCommand(rootCommand())
	now.addRoutes(t)
	now.addDocument(t, server.get(t, "/api/v1/openapi.yaml"))
	now.addReplies(t, server)
	now.addJSONOutput(t, server)
	now.addExports(t, server)
	now.addReports(t)
	now.addClassExports(t, server)

	if *recordRelease {
		now.record(t)
	}
	records, _ := filepath.Glob("testdata/released/*.txt")
	if len(records) == 0 {
		t.Fatal("testdata/released lists no release")
	}
	for _, path := range records {
		record, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(record)) {
			if line = strings.TrimSpace(line); !now[line] && !withdrawn[line] {
				t.Errorf("removed or changed since release %s: %s", strings.TrimSuffix(filepath.Base(path), ".txt"), line)
			}
		}
	}
}

// A surface is all that other programs can rely on, as a set of lines.
type surface map[string]bool

func (s surface) add(format string, args ...any) {
	s[strings.TrimSpace(fmt.Sprintf(format, args...))] = true
}

func (s surface) record(t *testing.T) {
	commit, err := exec.Command("git", "rev-parse", "--short", "HEAD").Output()
	if err == nil {
		path := filepath.Join("testdata", "released", strings.TrimSpace(string(commit))+".txt")
		err = os.WriteFile(path, []byte(strings.Join(slices.Sorted(maps.Keys(s)), "\n")+"\n"), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (s surface) addCommand(cmd *cobra.Command) {
	s.add("command %s", cmd.CommandPath())
	for _, alias := range cmd.Aliases {
		s.add("command %s %s", cmd.Parent().CommandPath(), alias)
	}
	cmd.InitDefaultVersionFlag()
	addFlag := func(f *pflag.Flag) {
		s.add("flag %s --%s: %s", cmd.CommandPath(), f.Name, f.Value.Type())
		if f.Shorthand != "" {
			s.add("flag %s -%s: --%s", cmd.CommandPath(), f.Shorthand, f.Name)
		}
	}
	cmd.LocalFlags().VisitAll(addFlag)
	cmd.InheritedFlags().VisitAll(addFlag)
	for _, sub := range cmd.Commands() {
		s.addCommand(sub)
	}
}

// pathParameter matches ":id" and "{id}", whose names no client sees.
var pathParameter = regexp.MustCompile(`:\w+|\{\w+\}`)

func (s surface) addRoutes(t *testing.T) {
	a, err := archive.Open(t.Context(), filepath.Join(t.TempDir(), "archive.db"), problems, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	for _, route := range web.New(a, web.Options{}).(*echo.Echo).Routes() {
		if route.Method != http.MethodHead {
			s.add("route %s %s", route.Method, pathParameter.ReplaceAllString(route.Path, "_"))
		}
	}
}

// addDocument adds the parameters and the fields that the OpenAPI document
// promises. They include fields that a short run cannot provoke, such as the
// error of a failed search.
func (s surface) addDocument(t *testing.T, text []byte) {
	document, err := openapi3.NewLoader().LoadFromData(text)
	if err != nil {
		t.Fatal(err)
	}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			for _, p := range slices.Concat(item.Parameters, operation.Parameters) {
				if p.Value.In != openapi3.ParameterInPath {
					s.add("openapi %s %s: %s parameter %s", method, pathParameter.ReplaceAllString(path, "_"), p.Value.In, p.Value.Name)
				}
			}
			for status, response := range operation.Responses.Map() {
				if content := response.Value.Content["application/json"]; content != nil && content.Schema != nil {
					s.addSchema(fmt.Sprintf("%s %s %s ", method, pathParameter.ReplaceAllString(path, "_"), status), content.Schema.Value, nil)
				}
			}
		}
	}
}

// addSchema adds a field and those inside it. A schema may contain itself, so
// outer holds the ones that it is already inside.
func (s surface) addSchema(name string, schema *openapi3.Schema, outer []*openapi3.Schema) {
	s.add("openapi %s: %s", name, strings.Join(schema.Type.Slice(), " or "))
	if slices.Contains(outer, schema) {
		return
	}
	if schema.Items != nil {
		s.addSchema(name+"[]", schema.Items.Value, append(outer, schema))
	}
	for field, property := range schema.Properties {
		s.addSchema(name+"."+field, property.Value, append(outer, schema))
	}
}
