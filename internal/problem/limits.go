package problem

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

// DefaultTimeLimit is for a problem that states no time limit, until one is derived.
const DefaultTimeLimit = 2 * time.Second

// The multiplier and the resolution of a derived time limit, if the problem names none.
const (
	DefaultTimeMultiplier = 5
	DefaultTimeResolution = time.Second
)

// Limits are the problem's own or the defaults. Sizes are in bytes.
type Limits struct {
	Time time.Duration `json:"time"`
	// TimeAssumed is set if the problem states no time limit. Time is then what
	// a person gave, or what was derived, or else the default.
	TimeAssumed bool `json:"time_assumed,omitempty"`
	// TimeGiven is set if a person gave it. Read it through [Limits.Given].
	TimeGiven bool `json:"time_given,omitempty"`
	// TimeBasis says how it was derived, if it was.
	TimeBasis string `json:"time_basis,omitempty"`
	// TimeMultiplier and TimeResolution are for [Limits.Derive]. Zero is the default.
	TimeMultiplier float64       `json:"time_multiplier,omitempty"`
	TimeResolution time.Duration `json:"time_resolution,omitempty"`

	Memory           int64         `json:"memory"`
	Output           int64         `json:"output"`
	Code             int64         `json:"code"`
	CompilationTime  time.Duration `json:"compilation_time"`
	ValidationTime   time.Duration `json:"validation_time"`
	ValidationMemory int64         `json:"validation_memory"`
}

// DefaultLimits gives the limits of a problem that states none. The limit on
// output leaves room for twice the largest answer.
func DefaultLimits(tests []Test) Limits {
	const mebibyte = 1 << 20
	var largestAnswer int64
	for _, test := range tests {
		largestAnswer = max(largestAnswer, test.Answer.Size)
	}
	return Limits{
		Time: DefaultTimeLimit, TimeAssumed: true, Memory: 2048 * mebibyte, Output: max(8, 2*largestAnswer/mebibyte) * mebibyte,
		Code: 256 << 10, CompilationTime: time.Minute, ValidationTime: time.Minute, ValidationMemory: 2048 * mebibyte,
	}
}

// Given reports whether a person gave the time limit. A problem that was stored
// without TimeGiven shows that by a time other than the default.
func (l Limits) Given() bool {
	return l.TimeAssumed && l.TimeBasis == "" && (l.TimeGiven || l.Time != DefaultTimeLimit)
}

// NeedsTime reports whether the time limit is still to be derived.
func (l Limits) NeedsTime() bool { return l.TimeAssumed && l.TimeBasis == "" && !l.Given() }

// Derive sets the time limit from the slowest run of the jury programs that
// bound it: that time is multiplied, and rounded up to the resolution.
func (l Limits) Derive(slowest time.Duration, program string) Limits {
	multiplier, step := cmp.Or(l.TimeMultiplier, DefaultTimeMultiplier), cmp.Or(l.TimeResolution, DefaultTimeResolution)
	l.Time = step * time.Duration(max(1, math.Ceil(float64(slowest)*multiplier/float64(step))))
	l.TimeBasis = fmt.Sprintf("%g × the %.2f s of %s, rounded up", multiplier, slowest.Seconds(), program)
	return l
}

// TimeOrigin says where the time limit came from. It is empty if the problem states it.
func (l Limits) TimeOrigin() string {
	switch {
	case l.TimeBasis != "":
		return l.TimeBasis
	case l.Given():
		return "given when the problem was added"
	case l.TimeAssumed:
		return "assumed, since the problem states none"
	}
	return ""
}
