// Package cause holds what can be known of a failure without running anything: how to read
// a traceback or a sanitizer's report, how a wrong answer relates to the right one, how
// fast some times grow, and which lines set failing runs apart.
//
// Package tester makes the runs. Every function here would rather say nothing than guess.
package cause

// A Cause is something that an experiment showed about the program.
type Cause struct {
	Kind     string `json:"kind"`               // lower-case words joined by hyphens
	Message  string `json:"message"`            // what is wrong, and what to look for
	Detail   string `json:"detail,omitempty"`   // lines to show as they are
	Evidence string `json:"evidence,omitempty"` // what the experiment saw
	Line     int    `json:"line,omitempty"`     // of the person's source
	// Exponent is the power of the input's size with which the time grows.
	Exponent float64 `json:"exponent,omitempty"`
	// Habit completes "a program that …". Programs with one cause share it, and it quotes no input.
	Habit string `json:"habit,omitempty"`
}

// The kinds of cause that any problem can have.
const (
	Exception   = "exception"
	Overflow    = "overflow"
	Modulus     = "modulus"
	Prompt      = "prompt"
	Growth      = "growth"
	EndlessLoop = "endless-loop"
	AlwaysSlow  = "always-slow"
	SameOutput  = "same-output"
	Sanitizer   = "sanitizer"
	Lead        = "line" // no proof, unlike the others
)
