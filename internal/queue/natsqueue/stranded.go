package natsqueue

import (
	"context"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/queue"
)

// A broker that restarts while a dead worker holds a job can keep the job and
// never deliver it again, and then refuses its repeats. Such a job is stranded.
//
// It shows as a lull: the job runs nowhere, workers are asking, and yet nothing
// at all is delivered for longer than a redelivery takes. A job that kills its
// workers never looks so, since each of its deliveries ends the lull, and so it
// still meets the limit on deliveries.
type lull struct {
	deliveries uint64                     // the consumer's count when it began
	since      map[queue.Ticket]time.Time // when each job was first refused in it
}

// rescue takes jobs that run nowhere and that the stream has already, and sends
// afresh those that are stranded.
func (q *Queue[J, R]) rescue(ctx context.Context, stream jetstream.Stream, repeats []J) error {
	if len(repeats) == 0 {
		return nil
	}
	consumer, err := stream.Consumer(ctx, jobConsumer)
	if err != nil {
		return err
	}
	for _, job := range q.stranded(consumer.CachedInfo(), repeats) {
		q.log.WarnContext(ctx, "the broker did not deliver a search, so it is sent again", "id", queue.TicketOf(job).ID())
		msg, err := encode(subjectOf(q.jobPrefix, queue.TicketOf(job)), job)
		if err == nil {
			err = stream.Purge(ctx, jetstream.WithPurgeSubject(msg.Subject))
		}
		if err == nil {
			_, err = q.js.PublishMsg(ctx, msg) // with no id, which would mark it as a repeat
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (q *Queue[J, R]) stranded(consumer *jetstream.ConsumerInfo, repeats []J) (jobs []J) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lull.since == nil || q.lull.deliveries != consumer.Delivered.Consumer {
		q.lull = lull{consumer.Delivered.Consumer, map[queue.Ticket]time.Time{}}
	}
	for _, job := range repeats {
		if since, ok := q.lull.since[queue.TicketOf(job)]; !ok {
			q.lull.since[queue.TicketOf(job)] = time.Now()
		} else if consumer.NumWaiting > 0 && time.Since(since) > 2*beatsToRedeliver*q.heartbeat {
			delete(q.lull.since, queue.TicketOf(job))
			jobs = append(jobs, job)
		}
	}
	return jobs
}
