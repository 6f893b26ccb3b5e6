package load

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/problem/tree"
)

// Options are what a problem may leave unsaid, or have replaced.
type Options struct {
	// TimeLimit is for a problem that states none.
	TimeLimit time.Duration
	StandIns  StandIns
	// TestsOptional is for making new inputs, and not for judging. The problem may
	// then have no tests, or inputs that nothing answers.
	TestsOptional bool
}

// Load reads the one problem in a folder or zip. With no name, it makes one from
// the stand-ins alone. The Opener works until the Closer is closed.
func Load(ctx context.Context, name string, options Options) (*problem.Problem, problem.Opener, io.Closer, error) {
	s := &Source{Folders: []Folder{{Slug: "problem"}}}
	var err error
	if name != "" {
		if s, err = Open(name); err != nil {
			return nil, nil, nil, err
		}
	}
	if n := len(s.Folders); n > 1 {
		err = errs.Errorf(errs.Invalid, "%s holds %d problems; name one of them, such as %s", name, n, s.Folders[0].Path)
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
	p := &problem.Problem{Slug: folder.Slug, Title: folder.Slug, Limits: problem.DefaultLimits(nil)}
	files := newOverlay()
	if folder.fsys != nil {
		own, err := tree.New(ctx, folder.fsys, folder.base)
		if err == nil {
			err = folder.read(ctx, own, p)
		}
		if err != nil {
			return nil, nil, folder.blame(err)
		}
		files.Openers = append(files.Openers, own)
	}
	if err := options.StandIns.apply(ctx, p, files, s); err != nil {
		return nil, nil, err
	}
	if err := checkFileNames(p); err != nil {
		return nil, nil, folder.blame(err)
	}
	if !options.TestsOptional {
		if err := requireTests(p); err != nil {
			return nil, nil, folder.blame(err)
		}
	}
	p.Contest = cmp.Or(p.Contest, s.Contest)
	if p.Limits.TimeAssumed && options.TimeLimit > 0 {
		p.Limits.Time, p.Limits.TimeGiven = options.TimeLimit, true
	}
	if !p.Limits.NeedsTime() { // what a limit is derived from is then no part of the problem
		p.Limits.TimeMultiplier, p.Limits.TimeResolution = 0, 0
		for i := range p.Jury {
			p.Jury[i].Timed = nil
		}
	}
	noteWhatIsMissing(p)
	return p, files, nil
}

// blame starts an error's message with the folder's path.
func (f Folder) blame(err error) error {
	return errs.Errorf(errs.KindOf(err), "%s: %w", cmp.Or(f.Path, "the problem"), err)
}
