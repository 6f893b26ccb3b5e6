// Package assets serves the style sheets, scripts and icons in web/static.
package assets

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/contestarchive/contest-archive/web/internal/httpx"
)

// assetTypes stands in for package mime, which on Windows may give a script the
// type text/plain.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Assets are the static files. They share one folder named by the hash of them
// all, so a browser keeps them for good, and modules import one another by name.
type Assets struct {
	version string
	Root    string // the folder's address, ending in a slash
	files   map[string]asset
}

type asset struct {
	contentType string
	data        []byte
}

// Load reads the files under "static" in staticFiles.
func Load(staticFiles embed.FS) *Assets {
	a, hash := &Assets{files: map[string]asset{}}, sha256.New()
	err := fs.WalkDir(staticFiles, "static", func(name string, _ fs.DirEntry, err error) error {
		file := asset{contentType: assetTypes[path.Ext(name)]}
		if err != nil || file.contentType == "" {
			return err
		}
		if file.data, err = staticFiles.ReadFile(name); err != nil {
			return err
		}
		fmt.Fprintf(hash, "%s %d %s", name, len(file.data), file.data)
		a.files[strings.TrimPrefix(name, "static/")] = file
		return nil
	})
	if err != nil {
		panic(err) // the files are part of the program
	}
	a.version = hex.EncodeToString(hash.Sum(nil)[:6])
	a.Root = "/static/" + a.version + "/"
	return a
}

// Routes returns the area's routes.
func (a *Assets) Routes() []httpx.Route {
	return []httpx.Route{
		httpx.Get("/static/:version/*", httpx.Anyone, a.serve),
		httpx.Get("/favicon.ico", httpx.Anyone, a.favicon),
	}
}

func (a *Assets) serve(c echo.Context) error {
	file, ok := a.files[c.Param("*")]
	if !ok {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "no-cache") // for a page from before an upgrade
	if c.Param("version") == a.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	return httpx.Send(c, http.StatusOK, file.contentType, file.data)
}

// favicon answers browsers that show a plain file, which cannot name an icon.
func (a *Assets) favicon(c echo.Context) error {
	return c.Redirect(http.StatusFound, a.Root+"icon.svg")
}
