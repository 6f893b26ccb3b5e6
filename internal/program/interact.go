package program

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

// An Interaction is a run of two programs, each reading what the other writes.
type Interaction struct {
	Program, Validator Party
	// Accepts says whether the program still matters after the validator has ended
	// with this result. If not, the program is stopped. Nil always lets it finish.
	Accepts func(validator Result) bool
	// Keep is how many bytes of the exchange to record. Recording passes every byte
	// through us, which is slower; with zero the two share plain pipes.
	Keep int
}

// A Party is one side of an interaction. Its request has no Stdin or Stdout.
type Party struct {
	Program *Program
	Request Request
}

// An Exchange is what happened in an interaction.
type Exchange struct {
	Program, Validator Result
	// ProgramFailedFirst says that the program failed while the validator still
	// wanted more from it. It goes by cause and not by the clock: a validator that
	// ends without reading past the program's last byte has ended first.
	ProgramFailedFirst bool
	// Deadlock says that both were stopped, because each waited to read from the
	// other with nothing on the way. With PipesFull, each waited to write instead.
	Deadlock, PipesFull bool

	Transcript []Message
	Truncated  bool // there was more than Interaction.Keep
}

// Interact runs both parties, each with its own limits and sandbox. The time that
// one waits for the other's work is not part of its wall time. An error means
// that we failed or that ctx ended.
func Interact(ctx context.Context, i Interaction) (Exchange, error) {
	var toValidator, toProgram link
	record := transcript{room: i.Keep}
	closeLinks := func() { toValidator.close(); toProgram.close() }
	if err := cmp.Or(toValidator.open(record.recorder(true)), toProgram.open(record.recorder(false))); err != nil {
		closeLinks()
		return Exchange{}, err
	}
	program := &party{in: &toProgram, out: &toValidator, done: make(chan struct{})}
	validator := &party{in: &toValidator, out: &toProgram, done: make(chan struct{}), other: program}
	program.other = validator

	programJob, validatorJob := newJob(i.Program.Request.Limits), newJob(i.Validator.Request.Limits)
	validatorJob.limits.Wall += programJob.limits.Wall // it outlasts a program that sleeps
	go program.run(ctx, i.Program, programJob)
	go validator.run(ctx, i.Validator, validatorJob)
	exchange := supervise(program, validator, i.Accepts)
	<-program.done
	<-validator.done
	closeLinks()
	if err := cmp.Or(program.err, validator.err); err != nil {
		return Exchange{}, err
	}
	exchange.Program, exchange.Validator = program.result, validator.result
	exchange.Transcript, exchange.Truncated = record.messages, record.truncated
	// A validator that sleeps on after the end of its input was not waiting for it.
	exchange.ProgramFailedFirst = exchange.ProgramFailedFirst && validator.result.Status != WallLimit
	return exchange, nil
}

// A party is a running side of an interaction.
type party struct {
	in, out *link
	other   *party
	probe   process.Probe
	busy    atomic.Int64 // nanoseconds that it has worked, or waited for a processor
	stopped atomic.Bool

	done   chan struct{} // closed once the next two are set
	result Result
	err    error
}

func (p *party) run(ctx context.Context, from Party, j job) {
	j.party, j.probe = p, &p.probe
	p.result, p.err = from.Program.run(ctx, from.Request, j)
	if p.err != nil {
		p.other.stopped.Store(true)
	}
	p.in.discard()
	close(p.done)
}

// passed returns the reason to end the party now, if any.
func (p *party) passed(usage process.Usage, limits Limits, sandboxed bool) Status {
	if p.stopped.Load() {
		return Stopped
	}
	p.busy.Store(int64(usage.CPU + usage.Queued))
	usage.Queued += time.Duration(p.other.busy.Load())
	return limits.passed(usage, sandboxed)
}

// activity counts a party as running while something is on its way to it.
func (p *party) activity() process.Activity {
	if p.in.inTransit() {
		return process.Activity{Running: true}
	}
	return p.probe.Activity(p.in.reader)
}

func (p *party) hasEnded() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
