package icpc

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	// maxCode is the largest source that is judged, whatever a package allows.
	maxCode = 256 * kibibyte
	// maxLimit bounds a stated limit in its own unit, so that it cannot overflow.
	maxLimit = 1e6
)

func (r *reader) readLimits(options Options) error {
	timeFile, err := r.text(".timelimit")
	if err != nil {
		return err
	}
	stated := r.config.get("limits")
	// number reads a limit, or gives the fallback if there is none. The first
	// that is no number is kept in err.
	number := func(name, text string, fallback float64) float64 {
		if text = strings.TrimSpace(text); text == "" {
			return fallback
		}
		n, parseErr := strconv.ParseFloat(text, 64)
		if parseErr == nil && n > 0 && n <= maxLimit {
			return n
		}
		err = cmp.Or(err, errs.Errorf(errs.Invalid, "%s is %.40q; it must be a plain number above 0, such as 2 or 1.5", name, text))
		return fallback
	}
	limit := func(key string, fallback float64) float64 {
		return number("limits."+key+" in problem.yaml", stated.get(key).text(), fallback)
	}

	var largestAnswer int64
	for _, test := range r.pkg.Tests {
		largestAnswer = max(largestAnswer, test.Answer.Size)
	}
	limits := problem.Limits{
		Time:             seconds(limit("time_limit", 0)),
		Memory:           int64(limit("memory", 2048) * mebibyte),
		Output:           int64(limit("output", float64(max(8, 2*largestAnswer/mebibyte))) * mebibyte),
		Code:             min(int64(limit("code", maxCode/kibibyte)*kibibyte), maxCode),
		CompilationTime:  seconds(limit("compilation_time", 60)),
		ValidationTime:   seconds(limit("validation_time", 60)),
		ValidationMemory: int64(limit("validation_memory", 2048) * mebibyte),
	}
	if limits.Time == 0 {
		limits.Time = seconds(number(".timelimit", timeFile, 0))
	}
	if limits.Time == 0 {
		limits.Time = seconds(number("timelimit in domjudge-problem.ini", r.ini["timelimit"], 0))
	}
	if limits.Time == 0 {
		limits.Time, limits.TimeAssumed = cmp.Or(options.TimeLimit, problem.DefaultTimeLimit), true
		r.note("It states no time limit, so it gets %g s.", limits.Time.Seconds())
	}
	r.pkg.Limits = limits
	return err
}

func seconds(n float64) time.Duration {
	return time.Duration(n * float64(time.Second)).Round(time.Millisecond)
}

const DefaultTimeLimit = problem.DefaultTimeLimit
