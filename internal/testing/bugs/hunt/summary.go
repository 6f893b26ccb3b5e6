package main

import (
	"fmt"
	"slices"
)

func summarize(results []result) {
	var counted, fixed, inTime, mended int
	var sizes []int
	var accused []result
	for _, r := range results {
		if !r.Counts {
			continue
		}
		if counted++; r.Faulty.Failure != nil {
			sizes = append(sizes, r.Faulty.Failure.InputBytes)
		}
		if r.Faulty.Fixed {
			if fixed++; r.Faulty.Took <= *faultyTime {
				inTime++
			}
		}
		if r.Mended.Reference != "" {
			mended++
		}
		if r.Mended.Failure != nil {
			accused = append(accused, r)
		}
	}
	if slices.Sort(sizes); len(sizes) == 0 {
		fmt.Printf("None of %d bugs was shown.\n", counted)
		return
	}
	fmt.Printf("%d bugs: %d fail, with a median input of %d bytes. The mended program passes %d of those inputs, and %d of these came within %v, with the shrinking.\n",
		counted, len(sizes), sizes[len(sizes)/2], fixed, inTime, *faultyTime)
	fmt.Printf("%d of %d mended programs are accused. Read these inputs against their tasks:\n", len(accused), mended)
	for _, r := range accused {
		fmt.Printf("  %s: %v\n", r.Bug, r.Mended)
	}
}
