package outbound

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/renao-social/renao/storage"
)

const defaultName = "renao.events"

// Sink is where events go.
type Sink interface {
	// send returns nil once all have been taken.
	send(ctx context.Context, messages []message) error
	ping(ctx context.Context) error
	Close()
}

// Open returns the sink at a URL, which need not be up.
func Open(address string) (sink Sink, err error) {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil:
	case u.Scheme == "redis" || u.Scheme == "rediss":
		sink, err = openStream(u)
	case u.Scheme == "kafka" || u.Scheme == "kafkas":
		sink, err = openTopic(u)
	default:
		err = errors.New("it must begin with redis://, rediss://, kafka:// or kafkas://")
	}
	if err != nil {
		return nil, storage.URLError("RENAO_EVENTS_URL", err)
	}
	return sink, nil
}

type stream struct {
	client *redis.Client
	name   string
	maxLen int64
}

func openStream(u *url.URL) (Sink, error) {
	query := u.Query()
	name := cmp.Or(query.Get("stream"), defaultName)
	maxLen, err := strconv.ParseInt(cmp.Or(query.Get("maxlen"), "0"), 10, 64)
	if err != nil || maxLen < 0 {
		return nil, errors.New("maxlen must be a number of events")
	}
	query.Del("stream")
	query.Del("maxlen")
	u.RawQuery = query.Encode()
	options, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled, options.MaxRetries, options.DialerRetries = true, -1, 1
	return stream{redis.NewClient(options), name, maxLen}, nil
}

func (s stream) send(ctx context.Context, messages []message) error {
	_, err := s.client.Pipelined(ctx, func(p redis.Pipeliner) error {
		for _, m := range messages {
			p.XAdd(ctx, &redis.XAddArgs{Stream: s.name, MaxLen: s.maxLen, Approx: true, Values: []any{"event", m.json}})
		}
		return nil
	})
	return err
}

func (s stream) ping(ctx context.Context) error { return s.client.Ping(ctx).Err() }
func (s stream) Close()                         { _ = s.client.Close() }

type topic struct{ *kgo.Client }

func openTopic(u *url.URL) (Sink, error) {
	options := []kgo.Opt{
		kgo.SeedBrokers(strings.Split(u.Host, ",")...), kgo.DefaultProduceTopic(cmp.Or(strings.Trim(u.Path, "/"), defaultName)), kgo.AllowAutoTopicCreation(),
		kgo.DisableIdempotentWrite(), // or a send could not be given up; one request is in flight at a time, which keeps the order
	}
	if u.Scheme == "kafkas" {
		options = append(options, kgo.DialTLSConfig(new(tls.Config)))
	}
	if password, given := u.User.Password(); given {
		login := scram.Auth{User: u.User.Username(), Pass: password}
		mechanism := map[string]sasl.Mechanism{
			"plain": plain.Auth{User: login.User, Pass: password}.AsMechanism(), "scram-sha-256": login.AsSha256Mechanism(), "scram-sha-512": login.AsSha512Mechanism(),
		}[strings.ToLower(u.Query().Get("sasl"))]
		if mechanism == nil {
			return nil, errors.New("with a password it needs ?sasl= and plain, scram-sha-256 or scram-sha-512")
		}
		options = append(options, kgo.SASL(mechanism))
	}
	if u.Host == "" {
		return nil, errors.New("it names no broker")
	}
	client, err := kgo.NewClient(options...)
	return topic{client}, err
}

// send does not wait past ctx for a broker that has fallen silent in the middle of a request.
func (t topic) send(ctx context.Context, messages []message) error {
	headers, done := []kgo.RecordHeader{{Key: "content-type", Value: []byte("application/cloudevents+json")}}, make(chan error, 1)
	go func() {
		done <- t.ProduceSync(ctx, storage.Column(messages, func(m message) *kgo.Record {
			return &kgo.Record{Key: []byte(m.subject), Value: m.json, Headers: headers}
		})...).FirstErr()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t topic) ping(ctx context.Context) error { return t.Ping(ctx) }
