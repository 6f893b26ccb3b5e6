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
		"flood.in flood.out.txt", "flood.in.txt flood.out", "test_in/1.txt test_out/1.txt", "i/1.txt o/1.txt", "IN1.TXT OUT1.TXT",
	} {
		in, out, _ := strings.Cut(paths, " ")
		checkFiles(t, open("x.zip", pack.Zip(out, "B", in, "A")), in+": A = B")
	}
}

func TestOtherPathsDoNotPair(t *testing.T) {
	for _, paths := range []string{
		"a.txt i.txt", "H.in I.in O.in", "input1.txt output2.txt", "a/in.txt b/out.txt", "1.in 1.inp", "dig.txt dog.txt",
		"Torin/1.in Torres/1.in", "Maria_I/1.in Maria_O/1.in", "Kim-In/1.txt Kim-Sol/1.txt", "Çin.txt Çout.txt", "Maria_I.in Maria_O.in", "martin.txt martout.txt",
		"In/1.in Sol/1.in Res/1.in",
	} {
		var files, want []string
		for name := range strings.FieldsSeq(paths) {
			files, want = append(files, name, "A"), append(want, name+": A")
		}
		checkFiles(t, open("x.zip", pack.Zip(files...)), want...)
	}
	checkFiles(t, open("x.zip", pack.Zip("In/1.in", "A", "Sol/1.in", "B", "Sol/1.out", "C")), "In/1.in: A", "Sol/1.in: B = C")
	checkFiles(t, open("x.zip", pack.Zip("A.in", "1", "a.in", "2", "a.out", "two", "A.out", "one")), "A.in: 1 = one", "a.in: 2 = two")
	checkFiles(t, open("x.zip", pack.Zip("input.zip", string(pack.Zip("1", "A")), "output.zip", string(pack.Zip("1", "B")))), "input.zip/1: A", "output.zip/1: B")
}

func TestAProgramIsNoOutput(t *testing.T) {
	program := "\x7FELF\x02\x01\x01" + strings.Repeat("\x00", 100)
	checkFiles(t, open("x.zip", pack.Zip("a.in", "A", "a.out", program, "a.res", "mine")), "a.in: A = mine", "a.out skipped: a compiled program")
}

func TestOutputsThatDifferAreRivals(t *testing.T) {
	for file := range open("x.zip", pack.Zip("a.in", "A", "a.ans", "key", "a.out", "old", "a.res", "old", "a.out.txt", "new")) {
		if file.Name == "a.in" && (file.AnswerName != "a.out" || !slices.Equal(file.Rivals, []string{"a.out.txt"})) {
			t.Errorf("got %+v", file)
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
