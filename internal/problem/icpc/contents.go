package icpc

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

// maxText is the most that is read into memory of a settings file, a
// statement, or a program that has constants to fill in.
const maxText = 1 << 20

// contents hashes a package's files, and opens them again by hash.
type contents struct {
	*tree
	scanned map[string]scan   // by resolved path
	paths   map[string]string // by hash
	// filled holds the files whose constants were filled in, by hash.
	filled map[string][]byte
	buffer []byte
}

// scan is what one pass over a file tells.
type scan struct {
	problem.File
	binary bool
	// link is the file's whole text, if that could be the target of a link.
	link string
}

func newContents(t *tree) *contents {
	return &contents{t, make(map[string]scan), make(map[string]string), make(map[string][]byte), make([]byte, 64<<10)}
}

// Open implements Opener.
func (c *contents) Open(_ context.Context, file problem.File) (io.ReadCloser, error) {
	if data, ok := c.filled[file.Hash]; ok {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	name, ok := c.paths[file.Hash]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: file.Path, Err: fs.ErrNotExist}
	}
	return c.fsys.Open(name)
}

// scan hashes a file, once however many links lead to it.
//
// Git on Windows, and some programs that unpack zips, write a link as a file
// that holds the target's path. A file that holds nothing but the path of
// another with the same ending is taken for such a link.
func (c *contents) scan(ctx context.Context, name string) (scan, error) {
	at := name
	for range maxLinkHops {
		at, _ = c.resolve(at)
		s, ok := c.scanned[at]
		if !ok {
			var err error
			if s, err = c.hash(ctx, at); err != nil {
				return scan{}, err
			}
			c.scanned[at], c.paths[s.Hash] = s, at
		}
		target := path.Join(path.Dir(at), s.link)
		if s.link == "" || target == at || !c.isFile(target) {
			s.Path = name
			return s, nil
		}
		at = target
	}
	return scan{}, errs.Errorf(errs.Invalid, "%s is a link that leads in a circle", name)
}

func (c *contents) hash(ctx context.Context, name string) (scan, error) {
	if err := ctx.Err(); err != nil {
		return scan{}, err
	}
	f, err := c.fsys.Open(name)
	if err != nil {
		return scan{}, unreadable(name, err)
	}
	defer f.Close()
	head, err := io.ReadAll(io.LimitReader(f, maxLinkLength))
	sum := sha256.New()
	sum.Write(head)
	rest, restErr := io.CopyBuffer(sum, io.LimitReader(f, MaxSize), c.buffer)
	if err := errors.Join(err, restErr); err != nil {
		return scan{}, unreadable(name, err)
	}
	if bytes.HasPrefix(head, []byte("version https://git-lfs.github.com/spec/")) {
		return scan{}, errs.Errorf(errs.Invalid, "%s is a Git LFS pointer, not the file itself; run git lfs pull", name)
	}
	s := scan{File: problem.File{Hash: hex.EncodeToString(sum.Sum(nil)), Size: int64(len(head)) + rest}, binary: bytes.IndexByte(head, 0) >= 0}
	if ext := path.Ext(name); rest == 0 && ext != "" && bytes.HasSuffix(head, []byte(ext)) {
		s.link = string(head)
	}
	return s, nil
}

// text reads a small text file. It is empty if there is no such file.
func (c *contents) text(name string) (string, error) {
	resolved, e := c.resolve(name)
	if e == nil || !e.mode.IsRegular() {
		return "", nil
	}
	return readText(c.fsys, resolved)
}

func readText(fsys fs.FS, name string) (string, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return "", unreadable(name, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxText+1))
	if err != nil {
		return "", unreadable(name, err)
	}
	if len(data) > maxText {
		return "", errs.Errorf(errs.TooLarge, "%s is larger than %s", name, humanize.IBytes(maxText))
	}
	return string(data), nil
}

// fill gives the file with each {{name}} replaced by its constant.
func (c *contents) fill(ctx context.Context, s scan, constants map[string]string) (problem.File, error) {
	if len(constants) == 0 || s.binary || s.Size > maxText {
		return s.File, nil
	}
	data, err := problem.ReadFile(ctx, c, s.File)
	if err != nil {
		return problem.File{}, unreadable(s.Path, err)
	}
	filled := fillConstants(string(data), constants)
	if filled == string(data) {
		return s.File, nil
	}
	sum := sha256.Sum256([]byte(filled))
	file := problem.File{Path: s.Path, Hash: hex.EncodeToString(sum[:]), Size: int64(len(filled))}
	c.filled[file.Hash] = []byte(filled)
	return file, nil
}

var constantPattern = regexp.MustCompile(`\{\{[\w.]+\}\}`)

func fillConstants(text string, constants map[string]string) string {
	return constantPattern.ReplaceAllStringFunc(text, func(match string) string {
		if value, ok := constants[strings.Trim(match, "{}")]; ok {
			return value
		}
		return match
	})
}
