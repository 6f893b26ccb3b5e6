package checker

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
)

// A Status is how a validator or a checker exits.
type Status int

// The statuses of testlib's checkers. Its validators exit with the first or the last.
const (
	Accepted Status = iota
	WrongAnswer
	PresentationError // the output has not the form of an answer
	Failure           // of the checker itself, which includes bad usage
)

// ICPC returns the exit status of an ICPC validator that accepts, or does not.
// Any other status is the validator's failure.
func (s Status) ICPC() int {
	if s == Accepted {
		return 42
	}
	return 43
}

// A Result is a checker's decision, and its explanation for the jury.
type Result struct {
	Status  Status
	Message string
}

// WriteFeedback explains the result in an ICPC feedback folder.
func (r Result) WriteFeedback(folder string) error {
	return r.WriteReport(filepath.Join(folder, "judgemessage.txt"), false)
}

// WriteReport writes testlib's report file: the message alone, or the XML that
// testlib writes when it is given -appes.
func (r Result) WriteReport(path string, asXML bool) error {
	report := []byte(r.Message)
	if asXML {
		var message bytes.Buffer
		xml.Escape(&message, report)
		outcome := [...]string{"accepted", "wrong-answer", "presentation-error", "fail"}[r.Status]
		report = fmt.Appendf(nil, `<?xml version="1.0" encoding="utf-8"?><result outcome = "%s">%s</result>`+"\n", outcome, &message)
	}
	return os.WriteFile(path, report, 0o666)
}
