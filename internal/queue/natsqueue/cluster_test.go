package natsqueue

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/contestarchive/contest-archive/internal/search/searchtest"
)

// newCluster starts three brokers, and returns them by name. The config of each
// names them all.
func newCluster(t *testing.T) map[string]*broker {
	// Each JetStream node needs a route before it starts, so they find one another
	// through a plain node, which keeps nothing and has no clients.
	join := func(o *server.Options) {
		o.Cluster = server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT, NoAdvertise: true}
	}
	seed := newBroker(t, join, func(o *server.Options) { o.JetStream = false })
	route := &url.URL{Scheme: "nats", Host: net.JoinHostPort("127.0.0.1", fmt.Sprint(seed.server.ClusterAddr().Port))}
	nodes := map[string]*broker{}
	var urls []string
	for _, name := range []string{"a", "b", "c"} {
		nodes[name] = newBroker(t, join, func(o *server.Options) { o.ServerName, o.Routes = name, []*url.URL{route} })
		urls = append(urls, nodes[name].config.URL)
	}
	searchtest.Eventually(t, true, func() bool {
		return len(nodes["a"].server.JetStreamClusterPeers())+len(nodes["b"].server.JetStreamClusterPeers())+len(nodes["c"].server.JetStreamClusterPeers()) == 3
	})
	for _, node := range nodes {
		node.config.URL = strings.Join(urls, ",")
	}
	return nodes
}

// awaitReplicas waits until a stream and its consumer are up to date on a number
// of nodes, and returns the name of the stream's leader.
func (c *client) awaitReplicas(t *testing.T, stream, consumer string, replicas int) (leader string) {
	searchtest.Eventually(t, 2*replicas, func() (current int) {
		s, err := c.js.Stream(t.Context(), stream)
		if err != nil {
			return 0
		}
		reader, err := s.Consumer(t.Context(), consumer)
		if err != nil {
			return 0
		}
		for _, group := range []*jetstream.ClusterInfo{reader.CachedInfo().Cluster, s.CachedInfo().Cluster} {
			if group == nil || group.Leader == "" {
				return 0
			}
			leader, current = group.Leader, current+1
			for _, peer := range group.Replicas {
				if peer.Current {
					current++
				}
			}
		}
		return current
	})
	return leader
}

func TestSearchesOutliveOneNodeOfThree(t *testing.T) {
	t.Parallel()
	for name, upgraded := range map[string]bool{"a new queue": false, "a queue that had one replica": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nodes, s := newCluster(t), searchtest.NewServer(t)
			b := nodes["a"]
			c := b.client()
			if upgraded {
				b.serve(s)
				c.awaitReplicas(t, searches.resultStream, resultConsumer, 1)
				s.Stop()
			}
			b.config.Replicas = 3
			b.serve(s)
			c.awaitReplicas(t, searches.resultStream, resultConsumer, 3)
			leader := c.awaitReplicas(t, searches.jobStream, jobConsumer, 3)
			b.work("one", s.Puzzles)
			running := s.Ask("wait")
			s.Await(running, "running")
			before := s.Ask("a", "b", "c", "d", "e")

			nodes[leader].stop()
			s.Script.Release()
			after := s.Ask("f", "g")
			s.Await(running, "done")
			s.Await(before, "done done done done done")
			s.Await(after, "done done")
			searchtest.Eventually(t, 8, func() int { return s.Status().Ended })

			// A server that starts meanwhile, and without the flag, keeps the replicas.
			s.Stop()
			b.config.Replicas = 0
			b.serve(s)
			s.Await(s.Ask("h"), "done")
			c.awaitReplicas(t, searches.jobStream, jobConsumer, 2)
		})
	}
}

func TestAnExistingBucketGetsItsReplicas(t *testing.T) {
	t.Parallel()
	b := newCluster(t)["a"]
	for _, replicas := range []int{1, 3} {
		b.config.Replicas = replicas
		files, err := DialFiles(b.config, quiet)
		must(t, err)
		ctx, stop := context.WithCancel(t.Context())
		var serving sync.WaitGroup
		serving.Go(func() { files.Serve(ctx, nil) })
		searchtest.Eventually(t, replicas, func() int {
			asking, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			stream, err := files.js.Stream(asking, "OBJ_"+fileBucket)
			if err != nil {
				return 0
			}
			return stream.CachedInfo().Config.Replicas
		})
		stop()
		serving.Wait()
		files.Close()
	}
}

func TestReplicasNeedACluster(t *testing.T) {
	t.Parallel()
	for _, exists := range []bool{false, true} {
		b, s := newBroker(t), searchtest.NewServer(t)
		if exists {
			_, _, err := b.client().declare(t.Context())
			must(t, err)
		}
		b.config.Replicas = 3
		b.serve(s)
		searchtest.Eventually(t, "the NATS broker is not a cluster, so it cannot keep replicas: leave out --nats-replicas", s.Searches.Trouble)
	}
}

func TestMoreReplicasThanNodes(t *testing.T) {
	t.Parallel()
	b, s := newCluster(t)["a"], searchtest.NewServer(t)
	b.config.Replicas = 5
	b.serve(s)
	const want = "the NATS cluster cannot place the queue: start more nodes, or lower --nats-replicas"
	searchtest.Eventually(t, want, func() string {
		advice, _, _ := strings.Cut(s.Searches.Trouble(), " (")
		return advice
	})
}
