package web

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"
)

//go:embed static
var staticFiles embed.FS

// The system's own table is not asked: on Windows it can call a script text/plain.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// assets are the static files. They share one folder named by the hash of them
// all, so a browser keeps them for good, and modules import one another by name.
type assets struct {
	version string
	root    string
	files   map[string]asset
}

type asset struct {
	contentType   string
	plain, packed []byte
}

var loadAssets = sync.OnceValue(func() *assets {
	a, hash := &assets{files: map[string]asset{}}, sha256.New()
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // the level is valid
	err := fs.WalkDir(staticFiles, "static", func(name string, _ fs.DirEntry, err error) error {
		file := asset{contentType: assetTypes[path.Ext(name)]}
		if err != nil || file.contentType == "" {
			return err
		}
		if file.plain, err = staticFiles.ReadFile(name); err != nil {
			return err
		}
		fmt.Fprintf(hash, "%s %d %s", name, len(file.plain), file.plain)
		file.packed, err = compress(packer, file.plain)
		a.files[strings.TrimPrefix(name, "static/")] = file
		return err
	})
	if err != nil {
		panic(err) // the files are part of the program
	}
	a.version = hex.EncodeToString(hash.Sum(nil)[:6])
	a.root = "/static/" + a.version + "/"
	return a
})

func (a *assets) serve(c echo.Context) error {
	file, ok := a.files[c.Param("*")]
	if !ok {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache") // for a page from before an upgrade
	if c.Param("version") == a.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if !acceptsGzip(c.Request()) {
		return c.Blob(http.StatusOK, file.contentType, file.plain)
	}
	header.Set("Content-Encoding", "gzip")
	return c.Blob(http.StatusOK, file.contentType, file.packed)
}

// favicon answers browsers that show a plain file, which cannot name an icon.
func (a *assets) favicon(c echo.Context) error {
	return c.Redirect(http.StatusFound, a.root+"icon.svg")
}
