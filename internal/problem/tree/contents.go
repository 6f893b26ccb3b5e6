package tree

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// MaxText is the most that is read into memory of a settings file, a
// statement, or a program that has constants to fill in.
const MaxText = 1 << 20

// Scanned is what one pass over a file tells.
type Scanned struct {
	problem.File
	Binary bool
	// link is the file's whole text, if that could be the target of a link.
	link string
}

// Open implements Opener.
func (t *Tree) Open(ctx context.Context, file problem.File) (io.ReadCloser, error) {
	at, ok := t.paths[file.Hash]
	if !ok {
		return t.made.Open(ctx, file)
	}
	return t.open(at)
}

// Scan hashes a file, once however many links lead to it.
//
// Git on Windows, and some programs that unpack zips, write a link as a file
// that holds the target's path. A file that holds nothing but the path of
// another with the same ending is taken for such a link.
func (t *Tree) Scan(ctx context.Context, name string) (Scanned, error) {
	at := name
	for range maxLinkHops {
		at, _ = t.resolve(at)
		s, ok := t.scanned[at]
		if !ok {
			var err error
			if s, err = t.hash(ctx, location{path: at}); err != nil {
				return Scanned{}, err
			}
			t.scanned[at], t.paths[s.Hash] = s, location{path: at}
		}
		target := path.Join(path.Dir(at), s.link)
		if s.link == "" || target == at || !t.IsFile(target) {
			s.Path = name
			return s, nil
		}
		at = target
	}
	return Scanned{}, errs.Errorf(errs.Invalid, "%s is a link that leads in a circle", name)
}

func (t *Tree) hash(ctx context.Context, at location) (Scanned, error) {
	name := at.path
	if err := ctx.Err(); err != nil {
		return Scanned{}, err
	}
	f, err := t.open(at)
	if err != nil {
		return Scanned{}, Unreadable(name, err)
	}
	defer f.Close()
	head, err := io.ReadAll(io.LimitReader(f, MaxLinkLength))
	sum := sha256.New()
	sum.Write(head)
	rest, restErr := io.CopyBuffer(sum, io.LimitReader(f, MaxSize), t.buffer)
	if err := errors.Join(err, restErr); err != nil {
		return Scanned{}, Unreadable(name, err)
	}
	if bytes.HasPrefix(head, []byte("version https://git-lfs.github.com/spec/")) {
		return Scanned{}, errs.Errorf(errs.Invalid, "%s is a Git LFS pointer, not the file itself; run git lfs pull", name)
	}
	s := Scanned{File: problem.File{Hash: hex.EncodeToString(sum.Sum(nil)), Size: int64(len(head)) + rest}, Binary: bytes.IndexByte(head, 0) >= 0}
	if ext := path.Ext(name); rest == 0 && ext != "" && bytes.HasSuffix(head, []byte(ext)) {
		s.link = string(head)
	}
	return s, nil
}

// Text reads a small text file. It is empty if there is no such file.
func (t *Tree) Text(name string) (string, error) {
	resolved, e := t.resolve(name)
	if e == nil || !e.mode.IsRegular() {
		return "", nil
	}
	return ReadText(t.fsys, resolved)
}

// ReadText reads a small text file.
func ReadText(fsys fs.FS, name string) (string, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return "", Unreadable(name, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(charset.NewReader(f), MaxText+1))
	if err != nil {
		return "", Unreadable(name, err)
	}
	if len(data) > MaxText {
		return "", errs.Errorf(errs.TooLarge, "%s is larger than %s", name, humanize.IBytes(MaxText))
	}
	return strings.ToValidUTF8(string(data), "\uFFFD"), nil
}

// Make adds a file that a reader has made, so that Open gives it.
func (t *Tree) Make(path, text string) problem.File { return t.made.Add(path, []byte(text)) }
