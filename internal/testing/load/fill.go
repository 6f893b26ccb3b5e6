package main

import (
	"bytes"
	"context"
	"fmt"
	"mime/multipart"
	"net/url"
	"sync/atomic"

	"github.com/contestarchive/contest-archive/solvers/floodit"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink"
)

// The history is a club's: these many students upload generated files, with
// boards of every size that the contests allow.
const (
	students     = 300
	weeks        = 40
	casesPerFile = 10
)

// fill uploads the files from first until end, and returns their size.
func fill(ctx context.Context, s *server, first, end int) (int64, error) {
	var size atomic.Int64
	_, err := crowd(ctx, first, func(n int) (request, bool) {
		if n >= end {
			return request{}, false
		}
		r, bytes := clubUpload(s.url, n)
		size.Add(int64(bytes))
		return r, true
	})
	return size.Load(), err
}

// clubUpload returns the nth upload, and the size of its input. One in three has
// a program's output, one in eleven a note, and one in 101 is malformed too.
func clubUpload(base string, n int) (request, int) {
	p := []puzzle.Problem{floodit.Problem{}, slitherlink.Problem{}}[n%2]
	cases, err := puzzle.Generate(p, puzzle.Recipe{Seed: uint64(n), Cases: casesPerFile})
	if err != nil {
		panic(err) // the recipe suits both problems
	}
	input := puzzle.Input(cases...)
	if n%101 == 100 {
		input = append(input, "the end\n"...)
	}
	fields := url.Values{
		"problem": {p.Describe().Slug}, "name": {fmt.Sprintf("%s/try-%d.in", p.Describe().Slug, n)},
		"submitter": {fmt.Sprint("student ", n/2%students)}, "tag": {fmt.Sprint("week ", n/7%weeks)},
	}
	if n%11 == 0 {
		fields.Set("note", "It passes the sample, but the judge says wrong answer.")
	}
	var body bytes.Buffer // which never fails
	form := multipart.NewWriter(&body)
	_ = form.WriteField("input", string(input))
	if n%3 == 0 {
		if n%9 == 0 { // a wrong one, which lacks the last case
			cases = cases[:len(cases)-1]
		}
		_ = form.WriteField("answer", string(puzzle.AppendOutputs(nil, p, cases)))
	}
	_ = form.Close()
	return request{url: base + "/api/v1/submissions?" + fields.Encode(), contentType: form.FormDataContentType(), body: body.Bytes()}, len(input)
}
