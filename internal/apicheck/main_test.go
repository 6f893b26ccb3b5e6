package main

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"
)

const released = `
-- site/site.go --
package site
import "example.com/m/internal/core"
type Site struct{ Archive *core.Archive }
type Filter struct{ Tag string }
const Limit = 5
func Find(Filter) {}
-- internal/core/core.go --
package core
type Archive struct{}
type Row struct{ ID int }
func (*Archive) Rows() []Row { return nil }
func (*Archive) Close() {}
func Unreachable() {}
`

const reshaped = `
-- site/site.go --
package site
import "example.com/m/internal/history"
type Site struct{ Archive *history.Facade; URL string }
type Filter = history.Query
const Limit = 5
func Find(history.Query) {}
func Added() {}
-- internal/history/history.go --
package history
type Facade struct{ *History }
type History struct{}
type Query struct{ Tag string }
type Entry[T any] struct{ ID, Added T }
func (*History) Rows() []Entry[int] { return nil }
func (*Facade) Close() {}
`

const broken = `
-- site/site.go --
package site
import "example.com/m/internal/core"
type Site struct{ Archive *core.Archive }
type Filter = core.Query
const Limit = 6
-- internal/core/core.go --
package core
type Archive struct{}
type Row struct{ ID string }
type Query struct{ Label string }
func (*Archive) Rows() []Row { return nil }
`

func writeModule(t *testing.T, files string) string {
	folder := t.TempDir()
	fsys, err := txtar.FS(txtar.Parse([]byte(files + "-- go.mod --\nmodule example.com/m\ngo 1.26\n")))
	if err == nil {
		err = os.CopyFS(folder, fsys)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestMovesAndAdditionsPass(t *testing.T) {
	changes, err := breakingChanges(writeModule(t, released), writeModule(t, reshaped))
	if err != nil || len(changes) > 0 {
		t.Errorf("got %q, %v", changes, err)
	}
}

func TestBreaksAreFoundInInternalTypesToo(t *testing.T) {
	changes, err := breakingChanges(writeModule(t, released), writeModule(t, broken))
	want := []string{
		"(*core.Archive).Close: removed",
		"core.Row.ID: changed from int to string",
		"site.Filter.Tag: removed",
		"site.Find: removed",
		"site.Limit: value changed from 5 to 6",
	}
	if err != nil || !slices.Equal(changes, want) {
		t.Errorf("got %q, %v\nwant %q", changes, err, want)
	}
}
