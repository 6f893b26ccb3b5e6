package archive

import (
	"time"

	"github.com/contestarchive/contest-archive/internal/account"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/history"
	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/submission"
	"github.com/contestarchive/contest-archive/internal/table"
	"github.com/contestarchive/contest-archive/internal/transfer"
	"github.com/contestarchive/contest-archive/internal/typed"
	"github.com/contestarchive/contest-archive/store"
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

// Names that other packages now hold.
type (
	Accounts      = account.Accounts
	Actor         = account.Actor
	User          = account.User
	Invitation    = account.Invitation
	Credential    = account.Credential
	Offer         = account.Offer
	Board         = board.Board
	Game          = board.Game
	Record        = board.Record
	Submission    = submission.Submission
	Result        = submission.Result
	Judgement     = submission.Judgement
	JudgedCase    = submission.JudgedCase
	Answer        = submission.Answer
	File          = submission.File
	Upload        = submission.Upload
	Outcome       = submission.Outcome
	Case          = submission.Case
	Preview       = submission.Preview
	Rejudged      = submission.Rejudged
	Statistics    = history.Statistics
	SideMean      = history.SideMean
	Day           = history.Day
	Page          = history.Page
	Filter        = history.Filter
	Imported      = transfer.Imported
	ExportFormat  = transfer.ExportFormat
	Total         = store.Total
	Analysis      = search.Search
	Searches      = search.Status
	SearchCounts  = search.Counts
	SearchState   = search.State
	RunningSearch = search.RunningSearch
	PuzzleOrder   = search.PuzzleOrder
)

// Names that other packages now hold.
const (
	Token           = account.Token
	Session         = account.Session
	MinPassword     = account.MinPassword
	MaxLabel        = account.MaxLabel
	SessionLife     = account.SessionLife
	MaxPlaces       = account.MaxPlaces
	MaxDays         = account.MaxDays
	Accepted        = submission.Accepted
	WrongAnswer     = submission.WrongAnswer
	MaxSetSide      = search.MaxPuzzleSide
	Unasked         = search.Unasked
	Pending         = search.Pending
	Running         = search.Running
	Done            = search.Done
	Cancelled       = search.Cancelled
	Failed          = search.Failed
	DefaultPageSize = history.DefaultPageSize
)

// Names that other packages now hold.
var (
	Keeper           = account.Keeper
	Stranger         = account.Stranger
	ActorOf          = account.ActorOf
	ParseIDs         = history.ParseIDs
	FilterNames      = history.FilterNames
	ExportFormats    = transfer.ExportFormats
	FindExportFormat = transfer.FindExportFormat
)
