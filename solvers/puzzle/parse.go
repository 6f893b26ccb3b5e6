package puzzle

import "fmt"

// Parse reads a whole input: the number of cases, then exactly that many.
// Every error is an [*InputError].
func Parse(p Problem, r *Reader) ([]Case, error) {
	announced, err := r.readCount(p)
	if err != nil {
		return nil, err
	}

	var cases []Case // grows with the text, never with a number in it
	for r.current = 1; r.current <= announced; r.current++ {
		if !r.More() {
			return nil, r.Errorf(r.End(), fmt.Sprint("case ", r.current),
				"%s announced, %d found", Count(announced, "case"), len(cases))
		}
		c, err := p.ReadCase(r)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}

	r.current = 0
	if surplus, ok := r.next(); ok {
		line, _ := r.locate(surplus.Offset)
		return nil, r.Errorf(surplus.Offset, "the end of the input",
			"%s announced, and more follows from line %d", Count(announced, "case"), line)
	}
	return cases, nil
}

func (r *Reader) readCount(p Problem) (int, error) {
	announced, at, err := r.Number("the number of cases", 1, MaxCases, "cases")
	if err != nil {
		return 0, err
	}
	return announced, r.checkCount(p, announced, at)
}

// checkCount holds the number of cases to the contest's limit.
func (r *Reader) checkCount(p Problem, cases, offset int) error {
	if limit := p.Describe().MaxCases; cases > limit {
		return r.Beyond(offset, "at most "+Count(limit, "case"), Count(cases, "case"))
	}
	return nil
}

// ParseCase reads back the text that [Case.String] wrote.
func ParseCase(p Problem, text string) (Case, error) {
	return p.ReadCase(NewReader([]byte(text)))
}
