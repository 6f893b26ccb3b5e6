package unpack_test

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/contestarchive/contest-archive/internal/intake/unpack"
	"github.com/contestarchive/contest-archive/internal/testing/pack"
)

// checkFiles compares each file with the start of a line such as "a.in: DATA",
// "a.in: DATA = ANSWER" or "a.in skipped: REASON".
func checkFiles(t *testing.T, files iter.Seq[unpack.File], want ...string) {
	t.Helper()
	var got []string
	var last unpack.File
	for last = range files {
		line := fmt.Sprintf("%s: %.20s", last.Name, last.Data)
		if last.Answer != nil {
			line += " = " + string(last.Answer)
		}
		if last.Skipped != "" {
			line = last.Name + " skipped: " + last.Skipped
		}
		got = append(got, line)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the files are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if last.Number != len(got) || last.Total != len(got) {
		t.Errorf("the last of %d files is number %d of %d", len(got), last.Number, last.Total)
	}
}

func open(name string, data []byte) iter.Seq[unpack.File] {
	return unpack.Files(unpack.Upload{Name: name, Data: data})
}

func TestArchivesKeepPathsAndPairAnswers(t *testing.T) {
	files := []string{
		"week3/a.ans", "jury", "week3/a.in", "A", "week3/a.out", "mine",
		`week4\a.in`, "B", "week4/b.IN.gz", string(pack.Gzip([]byte("C"))), "week4/b.ans", "",
		"week4/c.ans", "stray", "../../d.txt", "D", "__MACOSX/week3/._a.in", "x", "week3/.DS_Store", "x",
		"old.zip", string(pack.Zip("e.in", "E")), "caf\xE9.in", "F",
	}
	for name, data := range map[string][]byte{"x.zip": pack.Zip(files...), "x.tar": pack.Tar(files...), "x.tgz": pack.Gzip(pack.Tar(files...))} {
		if !unpack.IsArchive(name, data) {
			t.Errorf("%s is no archive", name)
		}
		legacy := "caf%E9.in: F"
		if name == "x.zip" {
			legacy = "cafΘ.in: F" // the specification says code page 437
		}
		checkFiles(t, open(name, data),
			"week3/a.in: A = mine", "week3/a.ans skipped: a.out is the answer that was taken",
			"week4/a.in: B", "week4/b.IN: C = ", "week4/c.ans skipped: an answer with no c.in beside it", "d.txt: D",
			"__MACOSX/week3/._a.in skipped: a system file", "week3/.DS_Store skipped: a system file",
			"old.zip/e.in: E", legacy)
	}
}

func TestOneInputIsNoArchive(t *testing.T) {
	book := must(excelize.NewFile().WriteToBuffer()).Bytes()
	for name, data := range map[string][]byte{"a.xlsx": book, "a": book, "cut.xlsx": book[:100], "a.in.gz": pack.Gzip([]byte("1")), "a.zip": []byte("1")} {
		if unpack.IsArchive(name, data) {
			t.Errorf("%s is taken for an archive", name)
		}
	}
}

func TestOneBadFileSpoilsNoOther(t *testing.T) {
	deep := pack.Zip("a.in", "A")
	for range 3 {
		deep = pack.Zip("z.zip", string(deep))
	}
	checkFiles(t, unpack.Files(
		unpack.Upload{Name: "cut.zip", Data: pack.Zip("a.in", "A")[:40]},
		unpack.Upload{Name: "flipped.zip", Data: bytes.Replace(pack.Zip("a.in", "AAAA", "b.in", "B"), []byte("AAAA"), []byte("AAAB"), 1)},
		unpack.Upload{Name: "cut.tar", Data: pack.Tar("a.in", "A", "b.in", "B")[:1100]},
		unpack.Upload{Name: "cut.gz", Data: pack.Gzip([]byte("A"))[:12]},
		unpack.Upload{Name: "empty.zip", Data: pack.Zip()},
		unpack.Upload{Name: "deep.zip", Data: deep},
		unpack.Upload{Name: "good.in", Data: []byte("G")},
	),
		"cut.zip skipped: the file is damaged",
		"flipped.zip/a.in skipped: the file is damaged (zip: checksum error)", "flipped.zip/b.in: B",
		"cut.tar/a.in: A", "cut.tar skipped: the rest was not read",
		"cut.gz skipped: the file is damaged", "empty.zip skipped: the archive holds no files",
		"deep.zip/z.zip/z.zip/z.zip skipped: archives are opened to a depth of 3 only", "good.in: G")
}

func TestWalk(t *testing.T) {
	root := t.TempDir()
	for name, content := range map[string]string{
		"hw/week3/a.in": "A", "hw/week3/a.ans": "a", "hw/week4/a.in": "B", "hw/.git/config": "x", "hw/more.zip": string(pack.Zip("c.in", "C")),
	} {
		file := filepath.Join(root, name)
		must(0, os.MkdirAll(filepath.Dir(file), 0o700))
		must(0, os.WriteFile(file, []byte(content), 0o600))
	}
	must(0, os.Mkdir(filepath.Join(root, "empty"), 0o700))

	checkFiles(t, unpack.Walk(filepath.Join(root, "hw")),
		"hw/.git skipped: a system file", "hw/more.zip/c.in: C", "hw/week3/a.in: A = a", "hw/week4/a.in: B")
	checkFiles(t, unpack.Walk(filepath.Join(root, "hw/week3/a.in"), filepath.Join(root, "hw/week4/a.in")), "week3/a.in: A", "week4/a.in: B")
	t.Chdir(root)
	checkFiles(t, unpack.Walk("hw/week3/a.in", "./hw/week3/a.ans", "missing.in", "empty"),
		"hw/week3/a.in: A = a", "missing.in skipped: ", "empty skipped: the folder holds no files")
}

func FuzzUnpack(f *testing.F) {
	files := []string{"a/b.in", "1\n1\n1\n", "a/b.ans", "0", "c.gz", string(pack.Gzip([]byte("1")))}
	f.Add(pack.Zip(files...))
	f.Add(pack.Tar(files...))
	f.Add(pack.Gzip(pack.Tar(files...)))
	f.Fuzz(func(t *testing.T, data []byte) {
		count := 0
		for file := range open("upload", data) {
			count++
			if file.Name != "" && !filepath.IsLocal(file.Name) || file.Skipped != "" && file.Data != nil {
				t.Errorf("a bad file: %+v", file)
			}
		}
		if count == 0 {
			t.Error("an upload vanished without a word")
		}
	})
}

// must is for setting up a test, which fails only if the test is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
