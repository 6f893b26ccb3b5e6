package archive

import (
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/table"
	"github.com/contestarchive/contest-archive/internal/typed"
)

// Kind is [errs.Kind].
type Kind = errs.Kind

// Names that other packages now hold.
const (
	Internal        = errs.Internal
	Invalid         = errs.Invalid
	NotFound        = errs.NotFound
	TooLarge        = errs.TooLarge
	Unauthenticated = errs.Unauthenticated
	Forbidden       = errs.Forbidden
	Conflict        = errs.Conflict
	Busy            = errs.Busy
	Full            = errs.Full
	MaxName         = typed.MaxName
	MaxSubmitter    = typed.MaxPerson
	MaxNote         = typed.MaxNote
)

// Functions that other packages now hold.
var (
	Errorf  = errs.Errorf
	KindOf  = errs.KindOf
	NameKey = typed.NameKey
	Zone    = typed.Zone
)

// FormatTime writes a time as the API and the exports do: RFC 3339 in UTC, always
// with three decimals, so that times sort as text.
func FormatTime(t time.Time) string { return t.UTC().Format(table.TimeLayout) }
