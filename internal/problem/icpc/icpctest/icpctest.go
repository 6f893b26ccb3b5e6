// Package icpctest writes small problem packages for tests.
package icpctest

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Files maps paths to contents. Contents of the form "-> TARGET" make a symbolic link.
type Files map[string]string

// Secret is in each file of Sum that only an admin may see.
const Secret = "7654321"

// Sum is a whole, tidy package, of a problem that asks for the sum of two numbers.
func Sum() Files {
	return Files{
		"problem.yaml": "name: Sum of Two\nsource: Spring Cup\nlicense: cc by-sa\nauthor: The jury\n",
		".timelimit":   "1\n",
		"problem_statement/problem.en.tex": "\\problemname{Sum of Two}\nAdd $a$ and $b$.\n" +
			"\\section*{Input}\nTwo numbers, $0 \\le a, b \\le 10^9$.\n\\section*{Output}\nTheir sum.\n",
		"problem_statement/solution.tex": "Try " + Secret + ".\n",
		"data/sample/1.in":               "1 2\n",
		"data/sample/1.ans":              "3\n",
		"data/secret/big.in":             Secret + " 0\n",
		"data/secret/big.ans":            Secret + "\n",
		"input_validators/validate.py":   "# " + Secret + "\nimport sys\na, b = map(int, input().split())\nsys.exit(42)\n",
		"submissions/accepted/sum.py":    "# " + Secret + "\nprint(sum(map(int, input().split())))\n",
	}
}

// With gives a copy that also has, or has instead, the other files.
func (f Files) With(other Files) Files {
	all := maps.Clone(f)
	maps.Copy(all, other)
	return all
}

// Without gives a copy that lacks every path with one of the prefixes.
func (f Files) Without(prefixes ...string) Files {
	rest := maps.Clone(f)
	maps.DeleteFunc(rest, func(name, _ string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
	return rest
}

// Under gives a copy with every file moved into a folder.
func (f Files) Under(dir string) Files {
	moved := make(Files)
	for name, text := range f {
		moved[path.Join(dir, name)] = text
	}
	return moved
}

// Dir writes the files to a new folder of the given name, and returns its path.
func (f Files) Dir(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	for name, text := range f {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if target, ok := strings.CutPrefix(text, "-> "); ok && err == nil {
			err = os.Symlink(target, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(text), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Zip gives the files as a zip.
func (f Files) Zip(t testing.TB) []byte {
	t.Helper()
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name}
		text, isLink := strings.CutPrefix(f[name], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		w, err := z.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// ZipFile writes the files to a new zip of the given name, and returns its path.
func (f Files) ZipFile(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Files{name: string(f.Zip(t))}.Dir(t, "zip"), name)
}
