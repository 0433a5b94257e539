// Package load sends GraphQL requests to a server on loopback, and times them. Each connection
// waits for an answer before it asks again.
package load

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// maxDuration bounds a run whose server has stopped answering.
const maxDuration = 15 * time.Minute

// ErrEnough is what a check returns to end the run early.
var ErrEnough = errors.New("enough")

// Plan is one run. It ends after Requests, or after For if that is set, whichever comes first.
type Plan struct {
	Port        int
	Connections int
	Requests    int
	For         time.Duration

	// Request returns the i-th request, and Check judges its answer. Both are called concurrently.
	Request func(i int) (token string, body []byte)
	Check   func(i int, answer []byte) error
}

// Timing is how a run went.
type Timing struct {
	Began, Ended time.Time
	latencies    []time.Duration // sorted
}

// Requests returns how many were answered.
func (t Timing) Requests() int { return len(t.latencies) }

// Quantile returns the latency that the share q of all requests kept to.
func (t Timing) Quantile(q float64) time.Duration {
	return t.latencies[int(q*float64(len(t.latencies)-1))]
}

// Body encodes a request whose only variable, if any, is $id.
func Body(query, id string) []byte {
	request := map[string]any{"query": query}
	if id != "" {
		request["variables"] = map[string]string{"id": id}
	}
	body, _ := json.Marshal(request) // strings can't fail
	return body
}

// Run carries out the plan. The clock starts once every connection is open.
func Run(ctx context.Context, plan Plan) (Timing, error) {
	ctx, cancel := context.WithTimeout(ctx, maxDuration)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	clients := make([]*client, plan.Connections)
	for i := range clients {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(plan.Port))
		if err != nil {
			return Timing{}, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		clients[i] = &client{conn: conn, replies: bufio.NewReaderSize(conn, 16<<10)}
	}

	var next atomic.Int64
	timing := Timing{Began: time.Now()}
	if plan.For > 0 {
		defer time.AfterFunc(plan.For, func() { next.Store(int64(plan.Requests)) }).Stop()
	}
	for _, c := range clients {
		group.Go(func() error { return c.work(plan, &next) })
	}
	err := group.Wait()
	timing.Ended = time.Now()
	for _, c := range clients {
		timing.latencies = append(timing.latencies, c.latencies...)
	}
	slices.Sort(timing.latencies)
	return timing, err
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

// client stands in for http.Client, which would take as much of the processor as the server does.
type client struct {
	conn      net.Conn
	replies   *bufio.Reader
	request   []byte
	answer    bytes.Buffer
	latencies []time.Duration
}

func (c *client) work(plan Plan, next *atomic.Int64) error {
	for i := int(next.Add(1) - 1); i < plan.Requests; i = int(next.Add(1) - 1) {
		token, body := plan.Request(i)
		began := time.Now()
		if err := c.post(token, body); err != nil {
			return err
		}
		c.latencies = append(c.latencies, time.Since(began))
		if err := plan.Check(i, c.answer.Bytes()); errors.Is(err, ErrEnough) {
			next.Store(int64(plan.Requests))
		} else if err != nil {
			return fmt.Errorf("%w: %.300s", err, c.answer.Bytes())
		}
	}
	return nil
}

func (c *client) post(token string, body []byte) error {
	c.request = fmt.Appendf(c.request[:0], "POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"+
		"Authorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", token, len(body), body)
	if _, err := c.conn.Write(c.request); err != nil {
		return err
	}
	response, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return err
	}
	c.answer.Reset()
	if _, err = c.answer.ReadFrom(response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %.300s", response.Status, c.answer.Bytes())
	}
	return err
}
