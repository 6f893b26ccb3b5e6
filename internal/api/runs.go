package api

import (
	"fmt"

	"github.com/contestarchive/contest-archive/internal/files/table"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// A Run is a solver's score, as an archive keeps it.
type Run struct {
	rundb.Run
	CreatedAt string `json:"created_at"`
}

// RunOf returns the JSON of a run.
func RunOf(r rundb.Run) Run { return Run{r, table.FormatTime(r.CreatedAt)} }

// Path returns the address of the ranking that the run is in.
func (r Run) Path() string { return fmt.Sprint("/submissions/", r.SubmissionID, "#runs") }
