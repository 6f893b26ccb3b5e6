package program

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contestarchive/contest-archive/internal/program/internal/process"
)

// A link carries one party's output to the other's input. We hold both its ends
// open, so that neither party learns of the other's end until we let it.
type link struct {
	writer, reader *os.File // the parties' ends

	// A recorded link is two pipes, and a relay between them.
	source, sink *os.File
	relaying     atomic.Bool // the relay has taken bytes that it has not passed on
	relayed      sync.WaitGroup
}

// open makes one pipe, or with a function to record, two.
func (l *link) open(record func([]byte)) (err error) {
	if l.reader, l.writer, err = os.Pipe(); err != nil || record == nil {
		return err
	}
	l.sink = l.writer
	if l.source, l.writer, err = os.Pipe(); err == nil {
		l.relayed.Go(func() { l.relay(record) })
	}
	return err
}

// relay records bytes before it passes them on, so a reply is never recorded
// before its question.
func (l *link) relay(record func([]byte)) {
	defer l.sink.Close()
	buffer := make([]byte, 64<<10)
	for {
		process.AwaitInput(l.source)
		l.relaying.Store(true)
		n, err := l.source.Read(buffer)
		if err != nil {
			return
		}
		record(buffer[:n])
		_, _ = l.sink.Write(buffer[:n]) // fails only once the link is closed
		l.relaying.Store(false)
	}
}

// inTransit reports whether the relay has more for the reader: bytes, or their end.
func (l *link) inTransit() bool {
	return l.source != nil && (process.HasInput(l.source) || l.relaying.Load())
}

// end lets the reader see the end of its input, once the writer has closed its own copy.
func (l *link) end() { l.writer.Close() }

// discard takes the place of a reader that has ended, so that the writer is
// neither blocked nor killed.
func (l *link) discard() {
	go func() { _, _ = io.Copy(io.Discard, l.reader) }()
}

func (l *link) close() {
	l.end()
	if l.source != nil {
		giveUp := time.AfterFunc(drainTime, func() { closeAll([]*os.File{l.source, l.sink}) })
		l.relayed.Wait()
		giveUp.Stop()
	}
	closeAll([]*os.File{l.reader, l.source, l.sink})
}

// A Message is what one party of an interaction wrote before the other next did.
type Message struct {
	FromProgram bool // and not from the validator
	Text        []byte
}

// A transcript keeps the start of an exchange.
type transcript struct {
	mu        sync.Mutex
	room      int // bytes
	messages  []Message
	truncated bool
}

// recorder returns nil if nothing is to be kept.
func (t *transcript) recorder(fromProgram bool) func([]byte) {
	if t.room <= 0 {
		return nil
	}
	return func(text []byte) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if len(text) > t.room {
			text, t.truncated = text[:t.room], true
		}
		if len(text) == 0 {
			return
		}
		t.room -= len(text)
		if n := len(t.messages); n == 0 || t.messages[n-1].FromProgram != fromProgram {
			t.messages = append(t.messages, Message{FromProgram: fromProgram})
		}
		last := &t.messages[len(t.messages)-1]
		last.Text = append(last.Text, text...)
	}
}
