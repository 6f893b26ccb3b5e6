package submissiondb

import (
	"context"
	"database/sql"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/store/sqlite"
)

// listings counts and indexes every submission again, and compares the outcome
// with the totals and the search index.
func (v *verifier) listings(ctx context.Context) error {
	totals := map[totalKey]int64{}
	index := indexSums{maphash.MakeSeed(), map[int64]uint64{}}
	err := v.Each(ctx, selectSubmission, nil, func(rows *sql.Rows) error {
		s, err := scanSubmission(rows)
		if err != nil {
			return err
		}
		tallies, err := storedTallies(v, s.Result.ID)
		if err != nil {
			return err
		}
		countSubmission(s, tallies, func(key totalKey, n int64) { totals[key] += n })
		for _, term := range slices.Compact(slices.Sorted(strings.FieldsSeq(termsOf(s)))) {
			index.toggle(searchKey(s), term)
		}
		return v.step(ctx)
	})
	if err == nil {
		err = v.compareTotals(ctx, totals)
	}
	if err == nil {
		err = v.compareIndex(ctx, index)
	}
	return err
}

func (v *verifier) compareTotals(ctx context.Context, counted map[totalKey]int64) error {
	var faults []string
	compare := func(k totalKey, kept int64) {
		if kept != counted[k] {
			faults = append(faults, fmt.Sprintf("the total of %s for %s %q is %d, and should be %d", k.problem, k.kind, k.key, kept, counted[k]))
		}
		delete(counted, k)
	}
	var k totalKey
	var kept int64
	err := sqlite.ForEach(ctx, v, `SELECT problem, kind, key, count FROM totals`, nil, []any{&k.problem, &k.kind, &k.key, &kept}, func() error {
		compare(k, kept)
		return nil
	})
	if err != nil {
		return err
	}
	for k := range counted {
		compare(k, 0)
	}
	for _, fault := range slices.Sorted(slices.Values(faults)) {
		v.Fault(fault)
	}
	return nil
}

// indexSums holds a word for each key of the index. Each term is toggled once
// from its submission and once from the index, so only a difference is left.
type indexSums struct {
	seed maphash.Seed
	sums map[int64]uint64
}

func (x indexSums) toggle(key int64, term string) { x.sums[key] ^= maphash.String(x.seed, term) }

func (v *verifier) compareIndex(ctx context.Context, index indexSums) error {
	if err := v.Each(ctx, `CREATE VIRTUAL TABLE temp.entries USING fts5vocab (main, search, instance)`, nil, nil); err != nil {
		return err
	}
	var key int64
	var term string
	err := sqlite.ForEach(ctx, v, `SELECT doc, term FROM temp.entries`, nil, []any{&key, &term}, func() error {
		index.toggle(key, term)
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	maps.DeleteFunc(index.sums, func(_ int64, sum uint64) bool { return sum == 0 })
	for _, key := range slices.Sorted(maps.Keys(index.sums)) {
		ids, err := sqlite.All(ctx, v, sqlite.Column[int64], `SELECT id FROM submissions WHERE created_at = ?`, -key)
		switch {
		case err != nil:
			return err
		case len(ids) == 0:
			v.faultf("the search index lists a submission that is missing, of %s", sqlite.Time(-key).Format("2 January 2006"))
		default:
			v.faultf("the search index is wrong about submission %d", ids[0])
		}
	}
	return nil
}
