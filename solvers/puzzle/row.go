package puzzle

// A Row is one row of a board, a character a cell.
type Row struct {
	// Text holds the cells side by side. It is good until the next row is read.
	Text []byte

	source Token // the row as it stands in the input
}

// Row returns the next row of a board, whether its cells stand together or
// apart, as a spreadsheet saves them. The caller checks its length: width only
// says where a spaced row ends when its line holds more than that row. It is 0
// if unknown.
func (r *Reader) Row(expected string, width int) (Row, error) {
	first, err := r.Token(expected)
	if err != nil {
		return Row{}, err
	}
	alone := r.StartsLine(first.Offset)
	if !alone {
		r.layout.Inline = true
	}
	if len(first.Text) > 1 || width == 1 {
		return Row{first.Text, first}, nil
	}

	r.cells = append(r.cells[:0], first.Text[0])
	for alone || len(r.cells) != width {
		ahead := Reader{text: r.text, offset: r.offset}
		cell, ok := ahead.next()
		if !ok || r.StartsLine(cell.Offset) {
			break
		}
		if len(cell.Text) > 1 {
			return Row{}, r.longCell(cell)
		}
		r.cells = append(r.cells, cell.Text[0])
		r.offset, r.layout.Spaced = ahead.offset, true
	}
	return Row{r.cells, Token{r.text[first.Offset:r.offset], first.Offset}}, nil
}

func (r *Reader) longCell(cell Token) error {
	const expected = "a cell of one character"
	for i, c := range cell.Text {
		if c < ' ' || c > '~' {
			return r.Unexpected(cell.Offset+i, expected)
		}
	}
	return r.Errorf(cell.Offset, expected, "%s expected, found '%.20s'", expected, cell.Text)
}

// CheckLength returns an error unless a row has so many cells; noun names one.
func (r *Reader) CheckLength(row Row, length int, noun string) error {
	if len(row.Text) == length {
		return nil
	}
	verb := "were"
	if length == 1 {
		verb = "was"
	}
	return r.Errorf(row.Offset(length), "a row of "+Count(length, noun),
		"a row of %s where %d %s expected", Count(len(row.Text), noun), length, verb)
}

// Offset returns the offset in the input of cell i, or of the row's end if it
// has no such cell.
func (row Row) Offset(i int) int {
	for at, c := range row.source.Text {
		if isSpace(c) {
			continue
		}
		if i == 0 {
			return row.source.Offset + at
		}
		i--
	}
	return row.source.Offset + len(row.source.Text)
}
