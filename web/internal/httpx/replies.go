package httpx

import (
	"bytes"
	"net/http"
	"sync"
	"time"
)

// Bounds on the replies that are remembered. The oldest go first.
const (
	replyLife     = 2 * time.Hour
	replyMemory   = 16 << 20
	replyOverhead = 1 << 10 // counted for each, beside its body
)

// A reply is what a form's handler answered. It is the handler's ResponseWriter.
type reply struct {
	key, sender string
	done        chan struct{} // closed when the handler has ended
	keptAt      time.Time     // zero unless the form was accepted

	status int
	header http.Header
	body   bytes.Buffer
}

func (r *reply) Header() http.Header         { return r.header }
func (r *reply) WriteHeader(status int)      { r.status = status }
func (r *reply) Write(p []byte) (int, error) { return r.body.Write(p) }

func (r *reply) size() int { return r.body.Cap() + replyOverhead }

// replies holds the replies to the forms that are under way or were lately
// accepted. They stay in memory only, because some show a secret.
type replies struct {
	mu    sync.Mutex
	byKey map[string]*reply
	kept  []*reply // oldest first
	size  int      // of those kept
}

// claim returns the reply with a key. If it is new, the caller must fill it in and
// then call finish.
func (rs *replies) claim(key, sender string) (r *reply, isNew bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.trim()
	if r, ok := rs.byKey[key]; ok {
		return r, false
	}
	r = &reply{key: key, sender: sender, done: make(chan struct{}), header: http.Header{}}
	rs.byKey[key] = r
	return r, true
}

// finish keeps the reply to an accepted form. A refused form may be tried again.
func (rs *replies) finish(r *reply, accepted bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	defer close(r.done)
	if !accepted {
		delete(rs.byKey, r.key)
		return
	}
	r.keptAt = time.Now()
	rs.kept, rs.size = append(rs.kept, r), rs.size+r.size()
	rs.trim()
}

// find returns a sender's kept reply, or nil.
func (rs *replies) find(key, sender string) *reply {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.trim()
	if r := rs.byKey[key]; r != nil && r.sender == sender && !r.keptAt.IsZero() {
		return r
	}
	return nil
}

// trim spares the newest reply for its size, since its sender is about to ask for it.
func (rs *replies) trim() {
	for len(rs.kept) > 0 && (time.Since(rs.kept[0].keptAt) > replyLife || rs.size > replyMemory && len(rs.kept) > 1) {
		oldest := rs.kept[0]
		delete(rs.byKey, oldest.key)
		rs.kept[0] = nil
		rs.kept, rs.size = rs.kept[1:], rs.size-oldest.size()
	}
}
