package load_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc/icpctest"
	"github.com/contestarchive/contest-archive/internal/problem/load"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

func open(t *testing.T, path string) *load.Source {
	t.Helper()
	s, err := load.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestFindingPackages(t *testing.T) {
	sum := icpctest.Sum()
	contest := sum.Under("round 1/A - Två").With(sum.Under("b")).With(sum.Under("b/tools/example")).With(sum.Under(".git/c"))
	zips := files{"a.zip": string(sum.Zip(t)), "x.kpp": string(sum.Under("b").Zip(t))}
	for path, want := range map[string]string{
		contest.Dir(t, "cup"):         "cup: b a-två",
		contest.ZipFile(t, "cup.zip"): "cup: b a-två",
		contest.With(files{"contest.yaml": "name: The Cup"}).Under("main").ZipFile(t, "cup.zip"): "The Cup: b a-två",
		sum.ZipFile(t, "Sum.ZIP"):  ": sum",
		zips.Dir(t, "cup"):         "cup: a b",
		zips.ZipFile(t, "cup.zip"): "cup: a b",
	} {
		s := open(t, path)
		got := []string{s.Contest + ":"}
		for _, folder := range s.Folders {
			got = append(got, folder.Slug)
		}
		equal(t, path, strings.Join(got, " "), want)
	}
}

func TestWhatHoldsNoPackage(t *testing.T) {
	dir := files{"notes.txt": "hello"}.Dir(t, "notes")
	for _, path := range []string{dir, filepath.Join(dir, "notes.txt")} {
		if _, err := load.Open(path); errs.KindOf(err) != errs.Invalid {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestWriteZipKeepsThePackage(t *testing.T) {
	dir := icpctest.Sum().With(files{
		"data/secret/g":     "-> ../sample",
		"attachments/a.txt": "-> ../../private",
	}).Under("sum").With(files{"private": "not for the server"}).Dir(t, "cup")
	var zipped bytes.Buffer
	if err := open(t, dir).WriteZip(t.Context(), &zipped); err != nil {
		t.Fatal(err)
	}
	want, _ := loadPath(t, dir)
	got, _ := loadPath(t, filepath.Join(files{"cup.zip": zipped.String()}.Dir(t, "sent"), "cup.zip"))
	equal(t, "after the zip", got, want)
}

func TestLimits(t *testing.T) {
	large := icpctest.Sum().Dir(t, "sum")
	if err := os.Truncate(filepath.Join(large, "data/secret/big.in"), tree.MaxSize); err != nil {
		t.Fatal(err)
	}
	many, doubling := icpctest.Sum(), icpctest.Sum()
	for i := range tree.MaxFiles {
		many[fmt.Sprint("data/secret/", i)] = ""
	}
	for i := range 30 {
		doubling[fmt.Sprintf("data/secret/%d/a", i)] = fmt.Sprint("-> ../", i+1)
		doubling[fmt.Sprintf("data/secret/%d/b", i)] = fmt.Sprint("-> ../", i+1)
	}
	for path, want := range map[string]string{large: "1.0 GiB", many.ZipFile(t, "a.zip"): "20,000 files", doubling.ZipFile(t, "b.zip"): "20,000 files"} {
		_, _, _, err := load.Load(t.Context(), path, load.Options{})
		if errs.KindOf(err) != errs.TooLarge || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

type files = icpctest.Files

func loadPath(t *testing.T, path string) (*problem.Problem, problem.Opener) {
	t.Helper()
	p, opener, closer, err := load.Load(t.Context(), path, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closer.Close() })
	return p, opener
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}
