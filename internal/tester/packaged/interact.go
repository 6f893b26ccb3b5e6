package packaged

import (
	"bytes"
	"cmp"
	"context"

	"github.com/contestarchive/contest-archive/internal/problem"
	"github.com/contestarchive/contest-archive/internal/program"
	"github.com/contestarchive/contest-archive/internal/tester"
)

// recordedBytes is how much of an exchange is recorded.
const recordedBytes = 1 << 20

// interact runs the program with the interactor, and says whose failure counts.
func (r *run) interact(ctx context.Context) (program.Result, decision, error) {
	keep := 0
	if r.test.Record {
		keep = recordedBytes
	}
	e, d, err := r.join(ctx, r.pass, program.Party{Program: r.subject, Request: program.Request{Limits: r.limits}}, keep)
	start, result := len(r.lines), e.Program
	for _, message := range e.Transcript {
		if message.FromProgram {
			result.Stdout = append(result.Stdout, message.Text...)
			r.record(tester.FromProgram, message.Text)
		} else {
			r.record(tester.FromValidator, message.Text)
		}
	}
	r.cut = r.cut || e.Truncated

	switch {
	case err != nil:
	case e.PipesFull:
		d = decision{Check: tester.Check{Verdict: tester.TimeLimit, Message: "Both wait for the other to read: the program prints on, and does not read what the validator sends."}}
	case e.Deadlock:
		d = decision{Check: tester.Check{Verdict: tester.TimeLimit}}
		d.Message, err = r.explainDeadlock(ctx, e)
	case e.ProgramFailedFirst, d.Verdict == tester.Accepted && !result.OK():
		d = decision{Check: tester.FailedRun(result, r.limits)}
	case d.Verdict == tester.WrongAnswer && r.test.Record:
		var endedEarly bool
		if endedEarly, err = r.markBadLine(ctx, r.lines[start:], e.Truncated); endedEarly {
			d.Message += "\nThe program ended while the validator waited for another line."
		}
	case d.Verdict == tester.Accepted && len(r.outputValidators) > 0:
		score := d.Score
		d, err = r.check(ctx, r.pass, inMemory(d.files[outputFile]))
		d.Score = cmp.Or(d.Score, score)
	}
	return result, d, err
}

// join runs a party with the interactor. The decision is the interactor's alone.
func (p *Problem) join(ctx context.Context, pass pass, party program.Party, keep int) (e program.Exchange, d decision, err error) {
	d, err = p.consult(ctx, p.interactor, pass, func(v program.Party) (_ program.Result, err error) {
		read := p.icpcDecision
		if p.interactor.protocol == problem.Testlib {
			read, v.Request.Collect = p.testlibDecision, []string{outputFile}
		}
		e, err = program.Interact(ctx, program.Interaction{
			Program: party, Validator: v, Keep: keep,
			Accepts: func(result program.Result) bool { return read(result).Verdict == tester.Accepted },
		})
		return e.Validator, err
	})
	return e, d, err
}

// record adds what one side said to the exchange.
func (r *run) record(speaker tester.Speaker, text []byte) {
	if len(text) > recordedBytes {
		text, r.cut = text[:recordedBytes], true
	}
	for line := range bytes.Lines(text) {
		r.lines = append(r.lines, tester.Line{Speaker: speaker, Text: string(line), Pass: r.number})
	}
}

// explainDeadlock says who waits for whom. For a recorded test it also runs the program
// without an output buffer: if it then gets further, a flush is missing.
func (r *run) explainDeadlock(ctx context.Context, e program.Exchange) (string, error) {
	const waiting = "Both wait: the validator for a line from the program, and the program for a line from the validator."
	if !r.test.Record || e.Truncated {
		return waiting, nil
	}
	unbuffered, err := r.subject.Unbuffered(ctx)
	if err != nil || unbuffered == nil {
		return waiting + "\nIf the program has printed its line, it must also flush the output. If not, it reads when it should print.", err
	}
	again, _, err := r.join(ctx, r.pass, program.Party{Program: unbuffered, Request: program.Request{Limits: r.limits}}, recordedBytes)
	if err != nil {
		return "", err
	}
	if !again.Deadlock || sentByProgram(again) > sentByProgram(e) {
		return waiting + "\nA flush is missing: the program has printed its line, but that is still in its output buffer. Flush the output before each read.", nil
	}
	if last := len(e.Transcript) - 1; last >= 0 && e.Transcript[last].FromProgram && !bytes.HasSuffix(e.Transcript[last].Text, []byte("\n")) {
		return waiting + "\nThe program's last line does not end in a line break, so the validator waits for the rest of it.", nil
	}
	return waiting + "\nIt is the program's turn: it reads more than the validator sends, or prints less than the validator expects.", nil
}

func sentByProgram(e program.Exchange) (bytes int) {
	for _, message := range e.Transcript {
		if message.FromProgram {
			bytes += len(message.Text)
		}
	}
	return bytes
}
