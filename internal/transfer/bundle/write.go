package bundle

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"hash"
	"io"
)

// lineBytes is about how much of a submission one line holds.
const lineBytes = 1 << 20

// A Writer writes a bundle a piece at a time, so it holds little of even the
// largest submission. After [Writer.Begin] come the submission's files, then each
// judgement followed by its cases. Its first error stays, and Close returns it.
type Writer struct {
	packer *gzip.Writer
	digest hash.Hash
	err    error
	count  int

	open line  // the line being filled, if any
	part *Part // of open
	size int   // of open
}

// NewWriter starts a bundle.
func NewWriter(w io.Writer) *Writer {
	bw := &Writer{packer: gzip.NewWriter(w), digest: sha256.New()}
	bw.err = json.NewEncoder(bw.packer).Encode(header{formatName, formatVersion})
	return bw
}

// Err returns the first error in writing.
func (w *Writer) Err() error { return w.err }

// Begin starts a submission. Its Answer is empty but not nil if it has one.
func (w *Writer) Begin(s Submission) {
	w.flush()
	w.count++
	s.Input = []byte{}
	w.open, w.part = line{Submission: &s}, &s.Part
}

// AddInput adds the next bytes of the submission's input.
func (w *Writer) AddInput(data []byte) {
	w.grow(len(data))
	w.part.Input = append(w.part.Input, data...)
}

// AddAnswer adds the next bytes of the program's output.
func (w *Writer) AddAnswer(data []byte) {
	w.grow(len(data))
	w.part.Answer = append(w.part.Answer, data...)
}

// AddJudgement adds a judgement, without its cases.
func (w *Writer) AddJudgement(j Judgement) {
	w.grow(0)
	w.part.Judgements = append(w.part.Judgements, j)
}

// AddCase adds a case to the last judgement.
func (w *Writer) AddCase(c Case) {
	const fieldBytes = 200
	w.grow(fieldBytes + len(c.Board) + len(c.Trace) + (len(c.Games)+len(c.Findings))*lineBytes/100)
	if n := len(w.part.Judgements); n > 0 {
		w.part.Judgements[n-1].Cases = append(w.part.Judgements[n-1].Cases, c)
	} else {
		w.open.More.Cases = append(w.open.More.Cases, c)
	}
}

// Withdraw takes back the submission that was begun last.
func (w *Writer) Withdraw() {
	if w.open.Submission == nil { // some of it is written
		w.write(line{Withdrawn: true})
	}
	w.open, w.size = line{}, 0
	w.count--
}

// Close ends the bundle.
func (w *Writer) Close() error {
	w.flush()
	if w.write(line{End: &w.count, Digest: w.digest.Sum(nil)}); w.err != nil {
		return w.err
	}
	return w.packer.Close()
}

// grow makes room for so many bytes, on a new line if the open one is full.
func (w *Writer) grow(size int) {
	if w.size >= lineBytes {
		w.flush()
		w.open.More = &more{}
		w.part = &w.open.More.Part
	}
	w.size += size
}

func (w *Writer) flush() {
	if w.open.Submission != nil || w.open.More != nil {
		w.write(w.open)
	}
	w.open, w.size = line{}, 0
}

func (w *Writer) write(l line) {
	if w.err != nil {
		return
	}
	var text []byte
	if text, w.err = json.Marshal(l); w.err == nil {
		w.digest.Write(text)
		_, w.err = w.packer.Write(append(text, '\n'))
	}
}
