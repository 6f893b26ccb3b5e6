package historyview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/contestarchive/contest-archive/store/submissiondb"
	"github.com/contestarchive/contest-archive/templates/ui"
)

// A plot's area within its picture, which leaves room for the axes' labels.
const (
	plotViewBox           = "0 0 300 124"
	plotLeft, plotBottom  = 34.0, 104.0
	plotWidth, plotHeight = 260.0, 96.0
)

// A plot places values from zero to its right and its top.
type plot struct {
	right, top  float64
	labels      [3]string // under its left, middle and right
	description string    // for those who cannot see it
}

func (p plot) x(value float64) string  { return coordinate(plotLeft + value/p.right*plotWidth) }
func (p plot) y(value float64) string  { return coordinate(plotBottom - value/p.top*plotHeight) }
func (p plot) dx(value float64) string { return coordinate(value / p.right * plotWidth) }
func (p plot) dy(value float64) string { return coordinate(value / p.top * plotHeight) }

func coordinate(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

// roundUp returns a round number no less than value, whose half is whole.
func roundUp(value float64) float64 {
	for scale := 1.0; ; scale *= 10 {
		for _, step := range []float64{2, 4, 6, 8, 10} {
			if step*scale >= value {
				return step * scale
			}
		}
	}
}

func plotActivity(days []submissiondb.Day) plot {
	busiest, total := days[0], int64(0)
	for _, day := range days {
		if total += day.Count; day.Count > busiest.Count {
			busiest = day
		}
	}
	description := ui.Counted(total, "submission") + " in these days."
	if total > 0 {
		description += fmt.Sprintf(" The most, %s, came on %s.", ui.Number(busiest.Count), busiest.Start.Format("2 January"))
	}
	return plot{
		right: float64(len(days)), top: roundUp(float64(busiest.Count)), description: description,
		labels: [3]string{days[0].Start.Format("2 Jan"), days[len(days)/2].Start.Format("2 Jan"), "Today"},
	}
}

func plotSides(sides []submissiondb.SideMean) plot {
	most := 0.0
	for _, side := range sides {
		most = max(most, side.Moves)
	}
	first, last := sides[0], sides[len(sides)-1]
	right := roundUp(float64(last.Side))
	return plot{
		right: right, top: roundUp(most), labels: [3]string{"0", compact(right / 2), compact(right)},
		description: fmt.Sprintf("From %.1f moves at side %d to %.1f at side %d.", first.Moves, first.Side, last.Moves, last.Side),
	}
}

// compact writes an axis's round number in a few characters, such as "20k".
func compact(value float64) string { return strings.ReplaceAll(humanize.SI(value, ""), " ", "") }
