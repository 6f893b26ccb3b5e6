package clics

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Limits on how many objects a contest may have.
const (
	maxProblems = 100
	maxTeams    = 20_000
	maxAttempts = 1_000_000
	maxID       = 200 // bytes
)

type contest struct {
	ID         id      `json:"id"`
	Name       string  `json:"name"`
	FormalName string  `json:"formal_name"`
	Start      absTime `json:"start_time"`
	Duration   relTime `json:"duration"`
	Freeze     relTime `json:"scoreboard_freeze_duration"`
	Type       string  `json:"scoreboard_type"`
	Penalty    penalty `json:"penalty_time"`
	MainGroup  id      `json:"main_scoreboard_group_id"`
}

type state struct {
	Started      absTime `json:"started"`
	Frozen       absTime `json:"frozen"`
	Ended        absTime `json:"ended"`
	Thawed       absTime `json:"thawed"`
	Finalized    absTime `json:"finalized"`
	EndOfUpdates absTime `json:"end_of_updates"`
}

// An object has the fields that are read of every other type.
type object struct {
	ID          id     `json:"id"`
	Name        string `json:"name"`
	FormalName  string `json:"formal_name"`
	DisplayName string `json:"display_name"`
	Hidden      bool   `json:"hidden"`

	Solved  bool  `json:"solved"` // of a judgement type
	Penalty *bool `json:"penalty"`

	Label    id      `json:"label"` // of a problem
	Ordinal  int     `json:"ordinal"`
	MaxScore float64 `json:"max_score"`

	Organization id   `json:"organization_id"` // of a team
	Groups       []id `json:"group_ids"`

	Team        id       `json:"team_id"` // of a submission
	Problem     id       `json:"problem_id"`
	ContestTime *relTime `json:"contest_time"`

	Submission     id      `json:"submission_id"` // of a judgement
	Type           id      `json:"judgement_type_id"`
	SimplifiedType id      `json:"simplified_judgement_type_id"`
	Score          float64 `json:"score"`
	Started        absTime `json:"start_time"`
	Current        *bool   `json:"current"`
	Valid          *bool   `json:"valid"` // DOMjudge's older word for Current
}

// Submissions and judgements are most of what is kept, so they are small, and name
// other objects by their numbers.
type (
	submission struct {
		team, problem int32
		time          time.Duration
	}
	judgement struct {
		submission, verdict int32
		started             int64
		score               float64
	}
)

// A reader holds a contest as the events so far have left it.
type reader struct {
	contest     contest
	state       state
	plain       map[string]*collection[object] // by type
	submissions *collection[submission]
	judgements  *collection[judgement]

	events int
	inFeed map[string]bool // the types that a feed has given
	end    string          // says where the last feed ended
	// sentSinceState is true if a submission came after the last state, as in a feed that was written afterwards.
	sentSinceState bool
}

func newReader() *reader {
	r := &reader{
		plain: map[string]*collection[object]{}, inFeed: map[string]bool{},
		submissions: newCollection[submission]("submissions", maxAttempts), judgements: newCollection[judgement]("judgements", 2*maxAttempts),
	}
	for _, kind := range []string{"judgement-types", "groups", "organizations", "teams"} {
		r.plain[kind] = newCollection[object](kind, maxTeams)
	}
	r.plain["problems"] = newCollection[object]("problems", maxProblems)
	return r
}

// change takes the new state of an object, or of a whole collection. Null deletes.
func (r *reader) change(kind string, of id, data []byte) error {
	r.events++
	switch kind {
	case "contest":
		return r.changeContest(data)
	case "state":
		r.state, r.sentSinceState = state{}, false
		return json.Unmarshal(data, &r.state)
	case "submissions":
		r.sentSinceState = true
	}
	if string(data) == "null" {
		r.remove(kind, of)
		return nil
	}
	if bytes.HasPrefix(data, []byte("{")) {
		var o object
		if err := json.Unmarshal(data, &o); err != nil {
			return err
		}
		o.ID = cmp.Or(o.ID, of)
		return r.put(kind, o)
	}
	var all []json.RawMessage
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	r.remove(kind, "")
	for i, data := range all {
		if data[0] != '{' {
			return fmt.Errorf("item %d is no object", i+1)
		} else if err := r.change(kind, "", data); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}

func (r *reader) changeContest(data []byte) error {
	const usualPenalty = 20
	c := contest{Penalty: usualPenalty}
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	if r.contest.Duration > 0 && c.ID != "" && r.contest.ID != "" && c.ID != r.contest.ID {
		return fmt.Errorf("the contest %.40q follows the contest %.40q: add one at a time", c.ID, r.contest.ID)
	}
	r.contest = c
	return nil
}

func (r *reader) remove(kind string, of id) {
	switch kind {
	case "submissions":
		r.submissions.remove(of)
	case "judgements":
		r.judgements.remove(of)
	default:
		r.plain[kind].remove(of)
	}
}

func (r *reader) put(kind string, o object) error {
	switch {
	case o.ID == "":
		return errNoID
	case kind == "submissions":
		if o.ContestTime == nil || o.Problem == "" {
			return errors.New(`a submission needs "problem_id" and "contest_time"`)
		}
		team, teamErr := r.plain["teams"].number(o.Team)
		problem, err := r.plain["problems"].number(o.Problem)
		return cmp.Or(teamErr, err, r.submissions.put(o.ID, submission{team, problem, time.Duration(*o.ContestTime)}))
	case kind != "judgements":
		return r.plain[kind].put(o.ID, o)
	case o.Submission == "":
		return errors.New(`a judgement needs "submission_id"`)
	}
	verdict, verdictErr := r.plain["judgement-types"].number(cmp.Or(o.Type, o.SimplifiedType))
	submission, err := r.submissions.number(o.Submission)
	err = cmp.Or(verdictErr, err, r.judgements.put(o.ID, judgement{submission, verdict, o.Started.UnixMilli(), o.Score}))
	// One that has only begun, or was superseded, leaves the others to decide.
	if current := cmp.Or(o.Current, o.Valid); current != nil && !*current || o.Type == "" && o.SimplifiedType == "" {
		r.judgements.remove(o.ID)
	}
	return err
}
