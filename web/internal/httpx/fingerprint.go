package httpx

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"mime"
	"net/http"
	"slices"

	"github.com/contestarchive/contest-archive/templates/ui"
)

// A fingerprint hashes a form's body while it is read. Two sendings of the same
// fields and files have the same sum.
type fingerprint struct {
	io.ReadCloser
	hash     hash.Hash
	boundary []byte // left out of the sum, since a browser picks a new one each time
	keyField []byte // how the field of ui.SendOnce starts
	hasKey   bool
	// tail is not hashed yet, because it may be the start of the boundary or keyField.
	tail []byte
}

// newFingerprint returns a reader to use in the place of a request's body.
func newFingerprint(r *http.Request) *fingerprint {
	f := &fingerprint{ReadCloser: r.Body, hash: sha256.New(), keyField: []byte(ui.FormKeyField + "=")}
	if _, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); params["boundary"] != "" {
		f.boundary, f.keyField = []byte(params["boundary"]), fmt.Appendf(nil, "name=%q", ui.FormKeyField)
	}
	fmt.Fprintln(f.hash, r.URL.RequestURI())
	return f
}

func (f *fingerprint) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	text := append(f.tail, p[:n]...) //nolint:gocritic // the tail is cut from it below
	f.hasKey = f.hasKey || bytes.Contains(text, f.keyField)
	if f.boundary != nil && bytes.Contains(text, f.boundary) {
		text = bytes.ReplaceAll(text, f.boundary, []byte{0})
	}
	settled := max(0, len(text)-max(len(f.boundary), len(f.keyField)))
	f.hash.Write(text[:settled])
	f.tail = slices.Delete(text, 0, settled)
	return n, err
}

// sum names the form as one sender sent it. Call it once, after the whole body is read.
func (f *fingerprint) sum(accountID int64) string {
	fmt.Fprintf(f.hash, "%s\n%d", f.tail, accountID)
	return hex.EncodeToString(f.hash.Sum(nil)[:16])
}
