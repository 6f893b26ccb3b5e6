package api

import (
	"github.com/contestarchive/contest-archive/store/contestdb"
	"github.com/contestarchive/contest-archive/store/problemdb"
)

// An ImportedContest says what became of a contest's files.
type ImportedContest struct {
	ID       int64            `json:"id"`
	Title    string           `json:"title"`
	Status   problemdb.Status `json:"status"`
	Teams    int              `json:"team_count"`
	Problems int              `json:"problem_count"`
	Attempts int              `json:"attempt_count"`
	Notes    []string         `json:"notes"`
	Packages Addition         `json:"packages"`
}

// ImportedContestOf returns the JSON of an import.
func ImportedContestOf(done contestdb.Import) ImportedContest {
	return ImportedContest{done.ID, done.Title, done.Status, done.Teams, done.Problems, done.Attempts, List(done.Notes), AdditionOf(done.Packages)}
}
