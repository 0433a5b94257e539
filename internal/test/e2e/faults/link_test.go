//go:build slow

package faults

import (
	"bytes"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"
)

// condition is what a link does to its traffic. The zero value lets it through.
type condition struct {
	cut   bool          // every connection is closed
	stall bool          // a black hole: nothing moves, not even a close, until the link heals
	delay time.Duration // each way
	lose  string        // every third reply that holds this text is dropped, with its connection
}

// spell is one period under a condition.
type spell struct {
	condition
	over          chan struct{}
	matches, hits atomic.Int64
}

// link is a toxiproxy in front of one server.
type link struct {
	url   string
	spell atomic.Pointer[spell]
}

func newLink(t testing.TB, target string) *link {
	address, err := url.Parse(target)
	require.NoError(t, err)
	l := new(link)
	l.spell.Store(&spell{over: make(chan struct{})})
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	proxy := toxiproxy.NewProxy(server, address.Scheme, "127.0.0.1:0", address.Host)
	for _, stream := range []string{"upstream", "downstream"} {
		added, err := proxy.Toxics.AddToxicJson(strings.NewReader(`{"type": "conditioner", "stream": "` + stream + `"}`))
		require.NoError(t, err)
		*added.Toxic.(*conditioner) = conditioner{link: l, replies: stream == "downstream"}
	}
	require.NoError(t, proxy.Start())
	t.Cleanup(func() {
		l.set(condition{cut: true})
		proxy.Stop()
	})
	address.Host = proxy.Listen
	l.url = address.String()
	return l
}

// set puts the link under a condition, until the next call.
func (l *link) set(c condition) *spell {
	next := &spell{condition: c, over: make(chan struct{})}
	close(l.spell.Swap(next).over)
	return next
}

func (l *link) heal() { l.set(condition{}) }

// conditioner is the one toxic of a link, and stays in place. Toxiproxy's own can't pick out a reply,
// and adding or removing them can block on a connection that dies at that moment.
type conditioner struct {
	link    *link
	replies bool
}

func init() { toxics.Register("conditioner", new(conditioner)) }

func (c *conditioner) Pipe(stub *toxics.ToxicStub) {
	for open := true; open; {
		s := c.link.spell.Load()
		if s.cut {
			s.hits.Add(1)
			break
		}
		select {
		case <-s.over:
		case chunk := <-stub.Input:
			if chunk == nil {
				c.admit(nil, time.Time{})
				open = false
			} else if open = c.admit(chunk.Data, chunk.Timestamp); open {
				stub.Output <- chunk
			}
		}
	}
	stub.Close()
	for range stub.Input { // lets the proxy's reader reach the end of the connection
	}
}

// admit holds data back for as long as the link's condition says, and reports whether it may pass.
func (c *conditioner) admit(data []byte, arrived time.Time) bool {
	s := c.link.spell.Load()
	switch {
	case s.cut:
		return false
	case s.stall:
		s.hits.Add(1)
		<-s.over
	case s.delay > 0:
		s.hits.Add(1)
		time.Sleep(time.Until(arrived.Add(s.delay)))
	case s.lose != "" && c.replies && bytes.Contains(data, []byte(s.lose)) && s.matches.Add(1)%3 == 0:
		s.hits.Add(1)
		return false
	}
	return true
}
