package clics

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/contestarchive/contest-archive/internal/errs"
	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// Limits, in bytes.
const (
	maxFeed    = 2 << 30
	maxLine    = 16 << 20 // an event may hold a whole collection
	maxObjects = 64 << 20 // one JSON file of a package
	maxYAML    = 1 << 20
)

// An event says that an object has changed. In the old form ID is the event's own, and
// Op tells a deletion. In the new, ID is the object's, and a deletion has null for Data.
type event struct {
	Type string          `json:"type"`
	ID   id              `json:"id"`
	Op   string          `json:"op"`
	Data json.RawMessage `json:"data"`
}

func (r *reader) readFeed(ctx context.Context, name string, in io.Reader) error {
	limited := &io.LimitedReader{R: in, N: maxFeed}
	lines := bufio.NewScanner(charset.NewReader(limited))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	var (
		number int
		e      event
	)
	for lines.Scan() && ctx.Err() == nil && limited.N > 0 {
		number++
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 { // servers send these to keep a connection open
			continue
		}
		e = event{Data: e.Data[:0]}
		err := json.Unmarshal(line, &e)
		if err == nil {
			err = r.apply(e)
		} else if r.events == 0 && line[0] != '{' {
			err = errNoEvent
		}
		if err != nil {
			return damaged(fmt.Sprintf("%s, line %d", name, number), line, err)
		}
	}
	r.end = fmt.Sprintf("%s ends at line %d", name, number)
	switch err := lines.Err(); {
	case limited.N <= 0:
		return errs.Errorf(errs.TooLarge, "%s is past the limit of %d GiB", name, maxFeed>>30)
	case errors.Is(err, bufio.ErrTooLong):
		return errs.Errorf(errs.TooLarge, "%s, line %d: an event is past the limit of %d MiB", name, number+1, maxLine>>20)
	case err != nil:
		return errs.Errorf(errs.Invalid, "%s cannot be read after line %d: %w", name, number, err)
	}
	return ctx.Err()
}

var errNoEvent = errors.New(`this is no event: a feed has a JSON object on each line, with "type" and "data"`)

var errNoID = errors.New(`the object has no "id"`)

func (r *reader) apply(e event) error {
	if e.Type == "contests" {
		e.Type = "contest"
	}
	switch {
	case e.Type == "":
		return errNoEvent
	case !slices.Contains(types, e.Type):
		return nil
	case len(e.Data) == 0:
		return errors.New(`the event has no "data"`)
	case e.Op != "" && e.Op != "create" && e.Op != "update" && e.Op != "delete":
		return fmt.Errorf(`"op" must be create, update or delete, not %.40q`, e.Op)
	}
	r.inFeed[e.Type] = true
	if e.Op == "delete" {
		var gone object
		if err := json.Unmarshal(e.Data, &gone); err != nil {
			return err
		} else if gone.ID == "" && e.Type != "state" {
			return errNoID
		}
		e.ID, e.Data = gone.ID, json.RawMessage("null")
	}
	return r.change(e.Type, e.ID, e.Data)
}

// readObjects reads a package's file, which holds one object or a whole collection.
func (r *reader) readObjects(name, kind string, in io.Reader) error {
	limit, isYAML := int64(maxObjects), path.Ext(name) == ".yaml"
	if isYAML {
		limit = maxYAML
	}
	data, err := io.ReadAll(io.LimitReader(charset.NewReader(in), limit+1))
	if int64(len(data)) > limit {
		return errs.Errorf(errs.TooLarge, "%s is past the limit of %d MiB", name, limit>>20)
	}
	if err == nil && isYAML {
		var value any
		if err = yaml.Unmarshal(data, &value); err == nil {
			data, err = json.Marshal(value)
		}
	}
	if data = bytes.TrimRight(data, " \t\r\n"); err == nil {
		err = r.change(kind, "", data)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		name = fmt.Sprintf("%s, line %d", name, 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n")))
	}
	return damaged(name, data, err)
}

// damaged words what is wrong with some JSON. It returns nil for nil.
func damaged(where string, data []byte, err error) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be a JSON %s", cmp.Or(wrong.Field, "data"), wrong.Value)
	} else if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		if cut := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)); errors.Is(cut, io.ErrUnexpectedEOF) {
			err = errors.New("it is cut short")
		} else {
			err = fmt.Errorf("it is not JSON: %w", err)
		}
	}
	return errs.Errorf(cmp.Or(errs.KindOf(err), errs.Invalid), "%s: %w", where, err)
}
