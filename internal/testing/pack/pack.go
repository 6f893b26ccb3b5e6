// Package pack makes compressed files and archives for tests.
package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
)

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	must(w.Write(data))
	return finish(w, &packed)
}

// Zip packs pairs of a name and a content. It compresses only the larger files.
func Zip(files ...string) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: file[0]}
		if len(file[1]) > 1000 {
			header.Method = zip.Deflate
		}
		must(io.WriteString(must(w.CreateHeader(header)), file[1]))
	}
	return finish(w, &packed)
}

// Tar packs pairs of a name and a content.
func Tar(files ...string) []byte {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		must(0, w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		must(io.WriteString(w, file[1]))
	}
	return finish(w, &packed)
}

// must is for writing to memory, which fails only if a test is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func finish(w io.Closer, packed *bytes.Buffer) []byte {
	must(0, w.Close())
	return packed.Bytes()
}

// Gunzip undoes [Gzip], and panics if the data is damaged.
func Gunzip(packed []byte) []byte {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		panic(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		panic(err)
	}
	return data
}
