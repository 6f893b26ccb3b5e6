//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestShutdownFinishesTheUploadUnderWay(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "archive.db")
	server := startServerProcess(t, db)
	address := strings.TrimPrefix(server.url, "http://")
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	replies := bufio.NewReader(conn)
	expect := func(status int) {
		t.Helper()
		reply, err := http.ReadResponse(replies, nil)
		if err != nil || reply.StatusCode != status {
			t.Fatalf("reply %v, error %v; want status %d", reply, err, status)
		}
		reply.Body.Close()
	}

	_, _, input := numberedInput(2)
	fmt.Fprintf(conn, "POST /api/v1/submissions?name=2 HTTP/1.1\r\nHost: %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", address, len(input))
	expect(http.StatusContinue)
	if err := server.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	for err == nil { // until it takes nothing new
		time.Sleep(5 * time.Millisecond)
		_, err = server.fetch(http.MethodGet, "/healthz", nil)
	}
	fmt.Fprintf(conn, "%s", input)
	expect(http.StatusCreated)
	if err := server.Wait(); err != nil {
		t.Fatalf("%v: %s", err, &server.log)
	}
	if files := folderContents(t, filepath.Dir(db)); len(files) != 1 {
		t.Errorf("the archive is left as %d files", len(files))
	}
	if found := startServerProcess(t, db).checkUploads(t, 0); len(found) != 1 {
		t.Errorf("%d submissions after a restart", len(found))
	}
}
