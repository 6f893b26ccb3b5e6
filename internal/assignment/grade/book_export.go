package grade

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/text/typed"
)

// An Export is one way to write a gradebook.
type Export struct {
	Name, Title string
	Format      table.Format
	write       func(Book, func(columns []string) table.Writer) error
}

// Exports lists the ways, the default first.
var Exports = []Export{
	{table.CSV.Name, table.CSV.Title, table.CSV, Book.writeAll},
	{table.XLSX.Name, table.XLSX.Title, table.XLSX, Book.writeAll},
	{table.JSONLines.Name, table.JSONLines.Title, table.JSONLines, Book.writeAll},
	{"canvas", "For Canvas", table.CSV, Book.writeCanvas},
	{"moodle", "For Moodle", table.CSV, Book.writeMoodle},
}

// FindExport returns the export with a name, or the default for none.
func FindExport(name string) (Export, error) {
	var names []string
	for _, e := range Exports {
		if e.Name == name || name == "" {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Export{}, typed.Choice("format", name, names)
}

// Write writes a gradebook.
func (e Export) Write(w io.Writer, b Book) error {
	return e.write(b, func(columns []string) table.Writer { return e.Format.New(w, columns) })
}

// header returns some columns, and then one for each assignment. That is named by its
// title, with its id if the name is taken.
func (b Book) header(columns ...string) []string {
	for _, c := range b.Columns {
		name := c.Title
		for slices.Contains(columns, name) {
			name += fmt.Sprint(" #", c.ID)
		}
		columns = append(columns, name)
	}
	return columns
}

func writeTexts(out table.Writer, texts ...string) {
	for _, text := range texts {
		out.Text(text)
	}
}

// writeLines writes a row for each line, and completes the table.
func writeLines[L any](out table.Writer, lines []L, write func(L)) error {
	defer out.Close()
	for _, line := range lines {
		write(line)
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Finish()
}

func (b Book) writeAll(open func([]string) table.Writer) error {
	out := open(b.header("person", "full_name", "student_number", "login", "email", "canvas_id", "groups", "points", "max_points", "waiting", "outdated"))
	return writeLines(out, b.Lines, func(l Line) {
		var waiting, outdated []string
		for i, g := range l.Grades {
			if g != nil && g.Incomplete() {
				waiting = append(waiting, b.Columns[i].Title)
			}
			if g != nil && g.Outdated {
				outdated = append(outdated, b.Columns[i].Title)
			}
		}
		writeTexts(out, l.Name, l.FullName, l.Number, l.Login, l.Email, l.CanvasID)
		out.Words(l.Groups)
		out.Decimal(l.Points)
		out.Number(int64(l.MaxPoints))
		out.Words(waiting)
		out.Words(outdated)
		for _, g := range l.Grades {
			if g == nil {
				out.Empty()
			} else {
				out.Decimal(g.Points)
			}
		}
	})
}

// writeFinal writes each grade that is complete, as value gives it. A school's
// gradebook has no place for a warning, so the others stay empty.
func (b Book) writeFinal(out table.Writer, l Line, value func(Column, *Grade) float64) {
	for i, g := range l.Grades {
		if g == nil || g.Incomplete() {
			out.Empty()
		} else {
			out.Decimal(value(b.Columns[i], g))
		}
	}
}

// writeCanvas writes what Canvas imports. It wants exactly these five columns first,
// and takes each assignment's maximum from the row "Points Possible".
func (b Book) writeCanvas(open func([]string) table.Writer) error {
	out := open(b.header("Student", "ID", "SIS User ID", "SIS Login ID", "Section"))
	writeTexts(out, "Points Possible", "", "", "", "")
	for _, c := range b.Columns {
		out.Number(int64(c.MaxPoints))
	}
	if err := out.EndRow(); err != nil {
		return err
	}
	return writeLines(out, b.Lines, func(l Line) {
		writeTexts(out, cmp.Or(l.FullName, l.Name), l.CanvasID, l.Number, cmp.Or(l.Login, l.Email), l.Section)
		b.writeFinal(out, l, func(_ Column, g *Grade) float64 { return g.Points })
	})
}

// writeMoodle writes what Moodle imports. It refuses a grade above 100, so these are
// percentages. It also refuses a whole file for one person whom it cannot find, so
// those with no identifier are left out.
//
// Where the identifier that it goes by is empty, Moodle gives the row's grades to the
// person of the row above. So a gap holds a text that is nobody's, which it refuses.
func (b Book) writeMoodle(open func([]string) table.Writer) error {
	const nobody = "(none)"
	out := open(b.header("Full name", "ID number", "Username", "Email address"))
	known := slices.DeleteFunc(slices.Clone(b.Lines), Line.unidentified)
	var gaps [3]string // a column that nobody has stays empty
	for _, l := range known {
		for i, id := range l.moodleIdentifiers() {
			if id != "" {
				gaps[i] = nobody
			}
		}
	}
	return writeLines(out, known, func(l Line) {
		out.Text(cmp.Or(l.FullName, l.Name))
		for i, id := range l.moodleIdentifiers() {
			out.Text(cmp.Or(id, gaps[i]))
		}
		b.writeFinal(out, l, func(c Column, g *Grade) float64 { return round(100 * g.Points / float64(max(1, c.MaxPoints))) })
	})
}

func (l Line) moodleIdentifiers() [3]string { return [3]string{l.Number, l.Login, l.Email} }

func (l Line) unidentified() bool { return l.moodleIdentifiers() == [3]string{} }

// Unidentified counts the people whom the export for Moodle leaves out.
func (b Book) Unidentified() (n int) {
	for _, l := range b.Lines {
		if l.unidentified() {
			n++
		}
	}
	return n
}
