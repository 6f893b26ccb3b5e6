package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/icpc"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// Options are what a problem may leave unsaid.
type Options struct {
	// TimeLimit is for a problem that states none.
	TimeLimit time.Duration
}

// Load reads the one problem in a folder or zip. The Opener works until the
// Closer is closed.
func Load(ctx context.Context, name string, options Options) (*problem.Problem, problem.Opener, io.Closer, error) {
	s, err := Open(name)
	if err != nil {
		return nil, nil, nil, err
	}
	if n := len(s.Folders); n > 1 {
		err = errs.Errorf(errs.Invalid, "%s holds %d packages; name one of them, such as %s", name, n, s.Folders[0].Path)
		return nil, nil, nil, errors.Join(err, s.Close())
	}
	p, files, err := s.Read(ctx, s.Folders[0], options)
	if err != nil {
		return nil, nil, nil, errors.Join(err, s.Close())
	}
	return p, files, s, nil
}

// Read reads one of the source's problems, and hashes the files it uses. The
// Opener works until the source is closed.
func (s *Source) Read(ctx context.Context, folder Folder, options Options) (*problem.Problem, problem.Opener, error) {
	p := &problem.Problem{Slug: folder.Slug}
	files, err := tree.New(ctx, folder.fsys, folder.base)
	if err == nil {
		err = icpc.Read(ctx, files, p)
	}
	if err != nil {
		return nil, nil, errs.Errorf(errs.KindOf(err), "%s: %w", folder.Path, err)
	}
	p.Contest = cmp.Or(p.Contest, s.Contest)
	if p.Limits.TimeAssumed {
		p.Limits.Time = cmp.Or(options.TimeLimit, p.Limits.Time)
		p.Notes = append(p.Notes, fmt.Sprintf("It states no time limit, so it gets %g s.", p.Limits.Time.Seconds()))
	}
	return p, files, nil
}
