package puzzle

// A Diagnoser is a [Problem] that knows how programs usually get it wrong.
type Diagnoser interface {
	Mistakes() []Mistake
}

// A Mistake is one usual way to get a problem wrong.
type Mistake struct {
	Name   string // lower-case words joined by hyphens
	Habit  string // completes "a program that …"
	Advice string // a sentence on what to look for in the code
	// Variants are programs that have the mistake, the most usual first. There
	// may be several, because one misunderstanding can be coded in several ways.
	Variants []Variant
}

// A Variant starts a run of a wrong program. The function that it returns
// answers the cases of one input in order, and may remember the earlier ones.
// An empty answer means that the program crashes on that case.
type Variant func() func(Case) string
