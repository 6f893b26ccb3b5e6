package puzzle

// A Formatter is a [Problem] whose cases have other formats than the contest's.
type Formatter interface {
	Formats() []Format
}

// A Format is one way to write cases down. A file in it is its cases one after
// another, with no count.
type Format struct {
	Name  string // one lower-case word, for --from and --to
	Title string // what people call it, such as "puzz.link URL"

	Single    bool // a file holds just one case
	CluesOnly bool // the format has no place for a drawing
	// Fallback marks a format so loose that it fits texts of other formats. It is
	// detected only in a text that no other format can read.
	Fallback bool

	// Detect reports whether the text starts as this format does. It looks at
	// the start only, and accepts a broken text that Read can explain.
	Detect func(r *Reader) bool
	// Read reads the next case, as [Problem.ReadCase] does.
	Read func(r *Reader) (Case, error)
	// Write returns a case of the same problem as text that ends in a newline,
	// or an error that says why the format cannot hold it.
	Write func(c Case) (string, error)
}

// Formats returns the formats that p has besides the contest's.
func Formats(p Problem) []Format {
	if formatter, ok := p.(Formatter); ok {
		return formatter.Formats()
	}
	return nil
}

// Parse reads a whole input of p in this format. Every error is an
// [*InputError].
func (f Format) Parse(p Problem, r *Reader) ([]Case, error) {
	// The contest's limits say nothing of a benchmark set. A single board may be its
	// own, without the count.
	r.noLimitNotes = !f.Single
	var cases []Case
	size := 0 // a short URL can stand for a large board, so the text's size bounds nothing
	for len(cases) == 0 || r.More() {
		start := r.offset
		switch {
		case f.Single && len(cases) == 1:
			return nil, r.Errorf(start, "the end of the input", "more follows the board: several boards need a first line with their number")
		case len(cases) == MaxCases:
			return nil, r.Errorf(start, "the end of the input", "the input is past the limit of %d cases", MaxCases)
		}
		r.current++
		c, err := f.Read(r)
		if err != nil {
			return nil, err
		}
		if size += len(c.String()); size > MaxBytes {
			return nil, r.Errorf(start, "the end of the input", "in the contest's format these boards are past the limit of %d MiB", MaxBytes>>20)
		}
		cases = append(cases, c)
	}
	r.current = 0
	if err := r.checkCount(p, len(cases), 0); err != nil {
		return nil, err
	}
	return cases, nil
}

// IsBlank reports whether c is a puzzle still to be solved: a [Sketcher] with
// no segment drawn.
func IsBlank(c Case) bool {
	_, sketcher := c.(Sketcher)
	drawer, drawn := c.(Drawer)
	return sketcher && drawn && len(drawer.Draw().Lines) == 0
}
