package unpack_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/contestarchive/contest-archive/internal/testing/pack"
)

func TestPathsThatDifferInAnInOrOutWordPair(t *testing.T) {
	for _, paths := range []string{
		"input1.txt output1.txt", "x.inp x.out", "X.IN x.Ans", "input/input00.txt output/output00.txt", "flood.in.1 flood.out.1",
		"tests/01 tests/01.a", "in/a.txt out/a.txt", "Inputs/main.in Outputs/main.out", "1.i 1.o", "i1.txt o1.txt", "testIn.txt testOut.txt",
		"1.dat 1.ans", "a.in.txt a.expected.txt", "in/sol.in in/sol.out", "1.txt 1.txt.out",
	} {
		in, out, _ := strings.Cut(paths, " ")
		checkFiles(t, open("x.zip", pack.Zip(out, "B", in, "A")), in+": A = B")
	}
}

func TestOtherPathsDoNotPair(t *testing.T) {
	for _, paths := range []string{"a.txt i.txt", "H.in I.in O.in", "input1.txt output2.txt", "a/in.txt b/out.txt", "1.in 1.inp", "dig.txt dog.txt"} {
		var files, want []string
		for name := range strings.FieldsSeq(paths) {
			files, want = append(files, name, "A"), append(want, name+": A")
		}
		checkFiles(t, open("x.zip", pack.Zip(files...)), want...)
	}
	checkFiles(t, open("x.zip", pack.Zip("A.in", "1", "a.in", "2", "a.out", "two", "A.out", "one")), "A.in: 1 = one", "a.in: 2 = two")
	checkFiles(t, open("x.zip", pack.Zip("input.zip", string(pack.Zip("1", "A")), "output.zip", string(pack.Zip("1", "B")))), "input.zip/1: A", "output.zip/1: B")
}

func TestFolders(t *testing.T) {
	inner := string(pack.Zip("week/a.in", "A"))
	for want, files := range map[string][]string{
		"ana ana bo": {"ana/a.in", "", "ana/more/b.in", "", "bo/a.in", ""},
		" ana bo":    {"class/README", "", "class/ana/a.in", "", "class/bo/a.in", ""},
		"ana bo":     {"class/ana.zip", inner, "class/bo/work.zip", inner},
		"ana ana":    {"ana/a.in", "", "ana/b.in", ""},
	} {
		var got []string
		for file := range open("x.zip", pack.Zip(files...)) {
			got = append(got, file.Folder)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the folders are %q, want %q", got, want)
		}
	}
}

func TestZipNamesAndMethods(t *testing.T) {
	unicodePath := func(of, name string) []byte {
		field := binary.LittleEndian.AppendUint16([]byte{0x75, 0x70}, uint16(5+len(name)))
		return append(binary.LittleEndian.AppendUint32(append(field, 1), crc32.ChecksumIEEE([]byte(of))), name...)
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, header := range []zip.FileHeader{
		{Name: "José.in"}, {Name: "M\x81ller.in"},
		{Name: "\xD1\xF9.in", Extra: unicodePath("\xD1\xF9.in", "样.in")},
		{Name: "Jos\x82 2.in", Extra: unicodePath("renamed", "stale.in")},
		{Name: "packed.in", Method: 14},
	} {
		must(w.CreateRaw(&header))
	}
	must(0, w.Close())
	files := open("x.zip", packed.Bytes())
	checkFiles(t, files, "José.in: ", "Müller.in: ", "样.in: ", "José 2.in: ", "packed.in skipped: the file is compressed with LZMA")
	var noted []bool
	for file := range files {
		noted = append(noted, file.Note != "")
	}
	if want := []bool{false, true, false, true, false}; !slices.Equal(noted, want) {
		t.Errorf("the names with a note are %v, want %v", noted, want)
	}
}
