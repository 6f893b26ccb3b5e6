package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// Get scans the one row of a query, or returns [errs.ErrNotFound].
func Get(ctx context.Context, q Querier, query string, args []any, into ...any) error {
	_, err := One(ctx, q, func(rows *sql.Rows) (any, error) { return nil, rows.Scan(into...) }, query, args...)
	return err
}

// ForEach scans each row of a query into the same targets, and then calls visit.
func ForEach(ctx context.Context, q Querier, query string, args, into []any, visit func() error) error {
	return q.Each(ctx, query, args, func(rows *sql.Rows) error {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		return visit()
	})
}

// All returns every row of a query.
func All[T any](ctx context.Context, q Querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var values []T
	err := q.Each(ctx, query, args, func(rows *sql.Rows) error {
		value, err := scan(rows)
		values = append(values, value)
		return err
	})
	return values, err
}

// One returns the one row of a query, or [errs.ErrNotFound].
func One[T any](ctx context.Context, q Querier, scan func(*sql.Rows) (T, error), query string, args ...any) (T, error) {
	values, err := All(ctx, q, scan, query, args...)
	if err != nil || len(values) == 0 {
		return *new(T), cmp.Or(err, errs.ErrNotFound)
	}
	return values[0], nil
}

// Column scans a row of one column, for [All] and [One].
func Column[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// Value is [One] for a query of one column.
func Value[T any](ctx context.Context, q Querier, query string, args ...any) (T, error) {
	return One(ctx, q, Column[T], query, args...)
}

// Time returns a stored time.
func Time(micros int64) time.Time { return time.UnixMicro(micros).UTC() }

type scanner func(column any) error

func (scan scanner) Scan(column any) error { return scan(column) }

// AsTime returns a target for Scan that reads a stored time. NULL and 0 leave t as it is.
func AsTime(t *time.Time) sql.Scanner {
	return scanner(func(column any) error {
		var micros sql.NullInt64
		err := micros.Scan(column)
		if micros.Int64 != 0 {
			*t = Time(micros.Int64)
		}
		return err
	})
}

// AsJSON returns a target for Scan that decodes JSON. NULL and empty text leave value as it is.
func AsJSON(value any) sql.Scanner {
	return scanner(func(column any) error {
		var text sql.Null[[]byte]
		if err := text.Scan(column); err != nil || len(text.V) == 0 {
			return err
		}
		return json.Unmarshal(text.V, value)
	})
}
