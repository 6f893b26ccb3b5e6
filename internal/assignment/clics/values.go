package clics

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// An id names an object. Some systems, and YAML without quotes, give a number for it.
type id string

func (v *id) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*v = id(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(v))
}

// A relTime is a length of time, written as h:mm:ss.uuu.
type relTime time.Duration

var relTimeForm = regexp.MustCompile(`^"(-?\d{1,5}):([0-5]?\d):([0-5]?\d(?:\.\d+)?)"$`)

func (t *relTime) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parts := relTimeForm.FindSubmatch(data)
	if parts == nil {
		return fmt.Errorf("%.40s is not a time such as 1:23:45.678", data)
	}
	d, err := time.ParseDuration(fmt.Sprintf("%sh%sm%ss", parts[1], parts[2], parts[3]))
	*t = relTime(d.Truncate(time.Microsecond))
	return err
}

func (t relTime) MarshalText() ([]byte, error) {
	ms := time.Duration(t).Milliseconds()
	return fmt.Appendf(nil, "%d:%02d:%02d.%03d", ms/3600_000, ms/60_000%60, ms/1000%60, ms%1000), nil
}

// A penalty is a number of minutes. Newer versions of the format write it as a relTime.
type penalty int

func (p *penalty) UnmarshalJSON(data []byte) error {
	if minutes, err := strconv.ParseUint(strings.Trim(string(data), `"`), 10, 16); err == nil {
		*p = penalty(minutes)
		return nil
	}
	t := relTime(time.Duration(*p) * time.Minute)
	err := t.UnmarshalJSON(data)
	*p = penalty(max(0, time.Duration(t)/time.Minute))
	return err
}

// An absTime is an instant. Its zone may lack the minutes that RFC 3339 asks for.
type absTime struct{ time.Time }

func (t *absTime) UnmarshalJSON(data []byte) (err error) {
	if string(data) == "null" {
		return nil
	}
	text := strings.Replace(strings.Trim(string(data), `"`), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "Z07", "Z0700", ""} {
		if t.Time, err = time.Parse("2006-01-02T15:04:05"+zone, text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%.40s is not a time such as 2024-04-18T11:47:59+02:00", data)
}

func (t absTime) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return json.Marshal(t.UTC().Format("2006-01-02T15:04:05.000Z"))
}
