package program

import (
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

const (
	lookEvery = 10 * time.Millisecond
	// patience is how long we believe that a party may be woken by something that we
	// cannot see, such as a timer in another of its threads.
	patience = time.Second
)

// supervise decides when each party sees the end of its input, and so which of
// them failed first. It returns once that is settled.
func supervise(program, validator *party, accepts func(Result) bool) Exchange {
	if stuck, writing := deadlocks(program, validator); stuck {
		program.stopped.Store(true)
		validator.stopped.Store(true)
		return Exchange{Deadlock: true, PipesFull: writing}
	}
	var exchange Exchange
	if !validator.hasEnded() {
		exchange.ProgramFailedFirst = !program.result.OK() && wantsInput(validator)
		program.out.end()
	}
	<-validator.done
	if accepts != nil && !accepts(validator.result) {
		program.stopped.Store(true)
	} else {
		validator.out.end()
	}
	return exchange
}

// deadlocks waits until one party ends, or until both wait for ever: to read, or to write.
//
// The two cannot be looked at in one instant. But if two looks at each find it
// reading, and it did not wake in between, then both were reading at once.
func deadlocks(a, b *party) (stuck, writing bool) {
	tick := time.NewTicker(lookEvery)
	defer tick.Stop()
	slowTick := time.NewTicker(patience / 2)
	defer slowTick.Stop()
	var last [2]process.Activity
	var lastWrites [2]uint64
	var since time.Time
	for {
		select {
		case <-a.done:
			return false, false
		case <-b.done:
			return false, false
		case <-slowTick.C:
			now := [2]uint64{a.stuckWriting(), b.stuckWriting()}
			if now == lastWrites && now[0] != 0 && now[1] != 0 {
				return true, true
			}
			lastWrites = now
			continue
		case <-tick.C:
		}
		now := [2]process.Activity{a.activity(), b.activity()}
		switch {
		case now[0].Blocked == 0 || now[1].Blocked == 0:
			// Nothing follows from this look: the next that finds both reading tells if they woke.
		case now != last:
			last, since = now, time.Now()
		case a.endClosedOutput() || b.endClosedOutput():
			last = [2]process.Activity{}
		case now[0].Alone && now[1].Alone, time.Since(since) > patience:
			return true, false
		}
	}
}

// stuckWriting is [process.Activity.Blocked] for the party's output. It is zero for one
// with several threads, since another may yet read and so free the other party.
func (p *party) stuckWriting() uint64 {
	if activity := p.probe.Activity(p.out.writer); activity.Alone {
		return activity.Blocked
	}
	return 0
}

// endClosedOutput passes on the end of its output, if the party has closed that
// and lives on. It reports whether there was anything to do.
func (p *party) endClosedOutput() bool {
	return !p.probe.Holds(p.out.writer) && p.out.writer.Close() == nil
}

// wantsInput waits until a party, whose input will get no more, ends by itself or
// waits for that input. One that sleeps in a way that we cannot read is taken to wait.
func wantsInput(p *party) bool {
	for worked := time.Now(); time.Since(worked) < patience; {
		switch activity := p.activity(); {
		case activity.Blocked != 0:
			return true
		case activity.Running:
			worked = time.Now()
		}
		select {
		case <-p.done:
			return false
		case <-time.After(lookEvery):
		}
	}
	return true
}
