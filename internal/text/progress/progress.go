// Package progress draws a one-line progress bar for a long command.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	cells    = 24                     // of the bar itself
	interval = 100 * time.Millisecond // between drawings, and before the first
)

// A Bar counts finished work. It is safe for concurrent use.
type Bar struct {
	terminal io.Writer // nil for a silent bar
	label    string
	start    time.Time

	mu    sync.Mutex
	count int
	total int
	shown int         // characters on the line
	timer *time.Timer // nil once done
}

// New returns a bar for total pieces of work, or for an unknown number when
// total is 0. It is silent unless w is a terminal, and quick work never shows
// it. The caller must call [Bar.Done].
func New(w io.Writer, label string, total int) *Bar {
	if !isTerminal(w) {
		return &Bar{}
	}
	return start(w, label, total)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func start(terminal io.Writer, label string, total int) *Bar {
	b := &Bar{terminal: terminal, label: label, total: total, start: time.Now()}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(interval, b.draw)
	return b
}

// Add records n more pieces of finished work.
func (b *Bar) Add(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count += n
}

// Set records the work finished so far, and a total that is found on the way.
func (b *Bar) Set(count, total int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count, b.total = count, total
}

// Label changes the words before the count.
func (b *Bar) Label(label string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.label = label
}

// Above runs write with the bar out of the way, so that whole lines written to
// the same terminal stay clean. write must not call the bar.
func (b *Bar) Above(write func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	write()
}

// Done erases the bar for good. It may be called more than once.
func (b *Bar) Done() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	b.erase()
}

func (b *Bar) draw() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timer == nil {
		return
	}
	line := fmt.Sprintf("%s %d", b.label, b.count)
	if b.total > 0 {
		full := strings.Repeat("#", cells*min(max(b.count, 0), b.total)/b.total)
		line = fmt.Sprintf("%s [%-*s] %d/%d", b.label, cells, full, b.count, b.total)
	}
	line += " " + time.Since(b.start).Truncate(time.Second).String()
	// Spaces cover a longer line on terminals that know no escape codes.
	fmt.Fprintf(b.terminal, "\r%-*s", b.shown, line)
	b.shown = max(b.shown, len(line))
	b.timer.Reset(interval)
}

func (b *Bar) erase() {
	if b.shown > 0 {
		fmt.Fprintf(b.terminal, "\r%*s\r", b.shown, "")
		b.shown = 0
	}
}
