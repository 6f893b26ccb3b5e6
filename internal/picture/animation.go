package picture

import (
	"bytes"
	"image"
	"image/gif"
	"io"
)

// An animation writes a GIF a frame at a time, where [gif.EncodeAll] needs them
// all in memory. It encodes each frame as a file of its own, and keeps the header
// of the first only.
type animation struct {
	w       io.Writer
	config  image.Config // with the palette of every frame
	file    bytes.Buffer
	started bool
}

// Parts of the GIF89a format.
const (
	screenSize  = 13 // the signature and the screen's descriptor, which the palette follows
	screenFlags = 10 // their low bits give the palette's size
	loopForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = "\x3B"
)

func (a *animation) add(frame *image.Paletted, delay int) error {
	a.file.Reset()
	if err := gif.EncodeAll(&a.file, &gif.GIF{Config: a.config, Image: []*image.Paletted{frame}, Delay: []int{delay}}); err != nil {
		return err
	}
	header := a.file.Next(screenSize + 3*(2<<(a.file.Bytes()[screenFlags]&7)))
	if !a.started {
		a.started = true
		if _, err := io.WriteString(a.w, string(header)+loopForEver); err != nil {
			return err
		}
	}
	_, err := a.w.Write(a.file.Next(a.file.Len() - len(trailer)))
	return err
}

func (a *animation) finish() error {
	_, err := io.WriteString(a.w, trailer)
	return err
}
