package tree

import (
	"archive/zip"
	"io"
	"io/fs"
	"path"
	"strings"
)

// WriteZip writes a file or folder to a zip, under a prefix. Links stay links.
func (t *Tree) WriteZip(z *zip.Writer, prefix, name string) error {
	e := t.entries[name]
	header := &zip.FileHeader{Name: path.Join(prefix, name), Method: zip.Deflate}
	var contents io.Reader
	switch {
	case e.mode.IsDir():
		for _, child := range e.children {
			if err := t.WriteZip(z, prefix, path.Join(name, child)); err != nil {
				return err
			}
		}
		return nil
	case e.mode.IsRegular():
		f, err := t.fsys.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		contents = f
	case e.target != "":
		header.SetMode(fs.ModeSymlink | 0o777)
		contents = strings.NewReader(strings.Repeat("../", strings.Count(name, "/")) + e.target)
	default:
		header.SetMode(fs.ModeSymlink | 0o777)
		contents = strings.NewReader("/")
	}
	w, err := z.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(w, contents)
	}
	return err
}
