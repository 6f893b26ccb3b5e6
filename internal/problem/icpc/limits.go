package icpc

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/problem"
)

const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	// maxLimit bounds a stated limit in its own unit, so that it cannot overflow.
	maxLimit = 1e6
)

func (r *reader) readLimits(context.Context) error {
	timeFile, err := r.Text(".timelimit")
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

	usual := problem.DefaultLimits(r.pkg.Tests)
	limits := problem.Limits{
		Time:             seconds(limit("time_limit", 0)),
		Memory:           int64(limit("memory", float64(usual.Memory/mebibyte)) * mebibyte),
		Output:           int64(limit("output", float64(usual.Output/mebibyte)) * mebibyte),
		Code:             min(int64(limit("code", float64(usual.Code/kibibyte))*kibibyte), usual.Code),
		CompilationTime:  seconds(limit("compilation_time", usual.CompilationTime.Seconds())),
		ValidationTime:   seconds(limit("validation_time", usual.ValidationTime.Seconds())),
		ValidationMemory: int64(limit("validation_memory", float64(usual.ValidationMemory/mebibyte)) * mebibyte),
	}
	if limits.Time == 0 {
		limits.Time = seconds(number(".timelimit", timeFile, 0))
	}
	if limits.Time == 0 {
		limits.Time = seconds(number("timelimit in domjudge-problem.ini", r.ini["timelimit"], 0))
	}
	if limits.Time == 0 {
		limits.Time, limits.TimeAssumed = usual.Time, true
	}
	// These are guarantees, and more than is given here cannot be promised.
	for _, most := range []struct {
		key   string
		value float64
	}{{"compilation_time", 60}, {"compilation_memory", 2048}, {"validation_output", 8}} {
		if limit(most.key, 0) > most.value {
			err = cmp.Or(err, errs.Errorf(errs.Invalid, "limits.%s in problem.yaml is more than the %g that can be given here", most.key, most.value))
		}
	}
	if limit("code", 0)*kibibyte > float64(usual.Code) {
		r.pkg.Note("It allows a larger source (limits.code) than the %d KiB that are judged here.", usual.Code/kibibyte)
	}
	multiplier := limit("time_multiplier", problem.DefaultTimeMultiplier)
	if !r.legacy {
		multiplier = number("limits.time_multipliers.ac_to_time_limit in problem.yaml", stated.get("time_multipliers").get("ac_to_time_limit").text(), 2)
	}
	// The defaults are left out, so that a problem stored without them keeps its digest.
	if multiplier != problem.DefaultTimeMultiplier {
		limits.TimeMultiplier = multiplier
	}
	if resolution := seconds(limit("time_resolution", 1)); resolution != problem.DefaultTimeResolution {
		limits.TimeResolution = resolution
	}
	if r.isMultiPass() {
		r.pkg.Passes = max(2, int(limit("validation_passes", 2)))
	}
	r.pkg.Limits = limits
	return err
}

func seconds(n float64) time.Duration {
	return time.Duration(n * float64(time.Second)).Round(time.Millisecond)
}
