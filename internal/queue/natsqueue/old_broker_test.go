package natsqueue

import (
	"bufio"
	"fmt"
	"net"
	"testing"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
)

// serveAsVersion greets clients as a broker of some version, and answers their pings.
func serveAsVersion(t *testing.T, address, version string) (url string) {
	listener, err := net.Listen("tcp", address)
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				fmt.Fprintf(conn, "INFO {\"version\":%q,\"headers\":true,\"max_payload\":1048576}\r\n", version)
				for lines := bufio.NewScanner(conn); lines.Scan(); {
					if lines.Text() == "PING" {
						fmt.Fprint(conn, "PONG\r\n")
					}
				}
			}()
		}
	}()
	return "nats://" + listener.Addr().String()
}

const tooOld = "the NATS broker is version 2.9.10, which is too old: install nats-server 2.10 or later, from https://nats.io/download"

func TestAnOldBrokerIsRefused(t *testing.T) {
	t.Parallel()
	old := Config{URL: serveAsVersion(t, "127.0.0.1:0", "2.9.10")}
	wantRefusal(t, old, tooOld)
	if err := Work(t.Context(), old, searchWorker{"one", 1, search.Kind(nil)}, quiet); err == nil || err.Error() != tooOld {
		t.Errorf("the worker ended with %v", err)
	}
	for _, version := range []string{"2.10.0", "2.11.0-dev", "3.0.0"} {
		q, err := Dial(Config{URL: serveAsVersion(t, "127.0.0.1:0", version)}, search.Kind(nil), quiet)
		must(t, err)
		q.conn.Close()
	}
}

func TestAnOldBrokerThatStartsLaterIsReported(t *testing.T) {
	t.Parallel()
	b, s := newBroker(t), searchtest.NewServer(t)
	address := b.server.Addr().String()
	b.stop()
	b.serve(s)
	serveAsVersion(t, address, "2.9.10")
	searchtest.Eventually(t, tooOld, s.Searches.Trouble)
}
