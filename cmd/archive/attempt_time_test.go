package main

import (
	"testing"
	"time"
)

func TestReadableTime(t *testing.T) {
	if got := readableTime("2027-01-04T23:30:00.000Z", time.FixedZone("CET", 3600)); got != "Tue 5 Jan 2027, 00:30 CET" {
		t.Errorf("got %q", got)
	}
}
