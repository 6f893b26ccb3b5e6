package paging

import (
	"slices"
	"testing"

	"github.com/contestarchive/contest-archive/internal/errs"
)

var words = []string{"a", "b c", "d/é", "f"}

func pageOfWords(r Request) (Page[string], error) {
	return Read(r, "", func(word string) string { return word }, func(after string, limit int) ([]string, error) {
		rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word <= after })
		return rest[:min(limit, len(rest))], nil
	})
}

func TestPagesHoldEachRowOnceAndNoneIsEmpty(t *testing.T) {
	for limit := 1; limit <= len(words)+1; limit++ {
		var all []string
		for cursor := ""; all == nil || cursor != ""; {
			page, err := pageOfWords(Request{cursor, limit})
			if err != nil || len(page.Rows) == 0 {
				t.Fatalf("limit %d, cursor %q: %v, %v", limit, cursor, page, err)
			}
			all, cursor = append(all, page.Rows...), page.Next
		}
		if !slices.Equal(all, words) {
			t.Errorf("limit %d gives %q", limit, all)
		}
	}
}

func TestABadRequestIsRefused(t *testing.T) {
	for _, r := range []Request{{"*", 1}, {"zz", 1}, {"MQ", 1}, {"", 0}} { // MQ is a list's whose keys are numbers
		if _, err := pageOfWords(r); errs.KindOf(err) != errs.Invalid {
			t.Errorf("%+v: %v", r, err)
		}
	}
}
