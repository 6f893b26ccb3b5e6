package submission

import (
	"bytes"
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/intake"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/submissiondb"
)

// PreviewInput returns a submission's input as its submitter saw it.
func (ss *Submissions) PreviewInput(ctx context.Context, s submissiondb.Submission) (intake.Preview, error) {
	return ss.preview(ctx, s.InputID, s.Result.Error)
}

// PreviewGivenOutput returns the program's output that came with a submission.
// It is empty if none did.
func (ss *Submissions) PreviewGivenOutput(ctx context.Context, s submissiondb.Submission) (intake.Preview, error) {
	if s.AnswerID == 0 {
		return intake.Preview{}, nil
	}
	return ss.preview(ctx, s.AnswerID, nil)
}

func (ss *Submissions) preview(ctx context.Context, fileID int64, fault *puzzle.InputError) (intake.Preview, error) {
	limit := int64(ContestBytes)
	if fault != nil {
		limit = puzzle.MaxBytes // the offending line may be anywhere
	}
	ctx, release, err := ss.acquireFiles(ctx, limit, fileID)
	if err != nil {
		return intake.Preview{}, err
	}
	defer release()
	file, err := ss.db.File(ctx, fileID)
	if err != nil {
		return intake.Preview{}, err
	}
	p := intake.Preview{Size: file.Size}
	data := make([]byte, min(file.Size, limit))
	if _, err := io.ReadFull(file, data); err != nil {
		return p, err
	}
	doc := intake.Open(ss.problems, data)
	if fault != nil {
		if excerpt, ok := doc.Excerpt(fault); ok {
			p.Excerpt = &excerpt
		}
	}
	text, isText := doc.Text()
	p.Binary = !isText
	if p.Clipped = isText && (file.Size > ContestBytes || len(text) > ContestBytes); p.Clipped {
		text = clip(text, ContestBytes/16)
	}
	p.Text = strings.ToValidUTF8(string(text), "\uFFFD")
	return p, nil
}

// clip returns the whole lines within a size, or that much of a first long one.
func clip(text []byte, size int) []byte {
	if end := bytes.LastIndexByte(text[:min(size, len(text))], '\n'); end >= 0 {
		return text[:end+1]
	}
	for size < len(text) && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:min(size, len(text))]
}
