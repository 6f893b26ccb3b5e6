package score

import "github.com/aclements/go-moremath/stats"

// A Comparison weighs one score against another, board by board. A finished game
// beats an unfinished one, and two unfinished games tie.
type Comparison struct {
	Name   string `json:"name"` // of the other score
	Wins   int    `json:"wins"`
	Ties   int    `json:"ties"`
	Losses int    `json:"losses"`
	// MeanDifference is how many more moves this score takes on a board, over the
	// Pairs of games that both finish.
	MeanDifference float64 `json:"mean_difference"`
	Pairs          int     `json:"pairs"`
	// Interval is the mean's 95% confidence interval, by Student's t for paired
	// samples. It needs two pairs.
	Interval []float64 `json:"confidence_interval,omitempty"`
}

// Compare weighs a score against another on the same boards.
func Compare(s, other Score) Comparison {
	c := Comparison{Name: other.Name}
	var differences []float64
	for i, own := range s.Boards {
		theirs := other.Boards[i]
		both := own.Finished && theirs.Finished
		if both {
			differences = append(differences, float64(own.Moves-theirs.Moves))
		}
		switch {
		case own.Finished && !theirs.Finished, both && own.Moves < theirs.Moves:
			c.Wins++
		case theirs.Finished && !own.Finished, both && own.Moves > theirs.Moves:
			c.Losses++
		default:
			c.Ties++
		}
	}
	if c.Pairs = len(differences); c.Pairs == 1 {
		c.MeanDifference = differences[0]
	} else if c.Pairs > 1 {
		mean, low, high := stats.MeanCI(differences, 0.95)
		c.MeanDifference, c.Interval = mean, []float64{low, high}
	}
	return c
}
