// Package transfer takes submissions out of an archive, as tables, test data or a
// bundle, and imports a bundle into another.
package transfer

import (
	"context"
	"errors"
	"io"

	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/budget"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/text/typed"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// A Transfer exports from one archive, and imports into it.
type Transfer struct {
	file        *sqlite.DB
	db          *submissiondb.Queries
	problems    puzzle.Problems
	memory      *budget.Budget
	boards      *board.Boards
	submissions *submission.Submissions
	searches    *search.Service
}

// New returns the exports and imports of a store.
func New(file *sqlite.DB, problems puzzle.Problems, memory *budget.Budget, submissions *submission.Submissions, searches *search.Service) *Transfer {
	return &Transfer{file, submissiondb.New(file), problems, memory, board.New(file, problems), submissions, searches}
}

// An ExportFormat is one way to take submissions out of the archive.
type ExportFormat struct {
	Name        string
	Title       string
	FileName    string
	ContentType string
	Binary      bool

	memory int64 // that it holds from start to end
	write  func(*Transfer, context.Context, io.Writer, submissiondb.Filter) error
}

// What an export holds, in bytes.
const (
	streamMemory   = 1 << 20
	boardsMemory   = 6 << 20  // one read of the largest boards, and a compressor
	workbookMemory = 40 << 20 // excelize buffers 16 MiB of a sheet, and grows that by doubling
	perRow         = 320
)

// ExportFormats lists the formats, the default first.
var ExportFormats = []ExportFormat{
	asTable(table.CSV, streamMemory),
	asTable(table.XLSX, workbookMemory),
	asTable(table.JSONLines, streamMemory),
	{"testdata", "Test data for a contest system", "testdata.zip", "application/zip", true, boardsMemory, (*Transfer).writeTestData},
	{"bundle", "Bundle for another archive, with hidden ones", "archive.bundle", "application/gzip", true, boardsMemory, (*Transfer).writeBundle},
}

// FindExportFormat returns the format with a name, or the default for none.
func FindExportFormat(name string) (ExportFormat, error) {
	return typed.Choose("format", name, ExportFormats, func(f ExportFormat) string { return f.Name })
}

// Export writes the submissions that a filter picks. After an error, whatever it
// wrote is incomplete, and the caller must not let that pass for the whole.
func (tr *Transfer) Export(ctx context.Context, w io.Writer, format ExportFormat, f submissiondb.Filter) error {
	ctx, release, err := tr.memory.AcquireLong(ctx, format.memory)
	if err != nil {
		return err
	}
	defer release()
	return format.write(tr, ctx, w, f)
}

// wasErased reports whether a submission is gone. One that is erased while it is
// being exported is left out.
func (tr *Transfer) wasErased(ctx context.Context, id int64) bool {
	_, err := tr.db.Submission(ctx, id)
	return errors.Is(err, errs.ErrNotFound)
}
