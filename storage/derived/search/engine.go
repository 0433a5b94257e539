package search

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// A search waits up to findTimeout for the engine, and leaves half of its time for PostgreSQL.
	findTimeout = 2 * time.Second

	// After a failure, or slowInARow answers that took longer than slowAfter, searches go to PostgreSQL.
	// One is then repeated in the background every probeInterval, until the engine answers it in time.
	slowAfter, slowInARow = 500 * time.Millisecond, 3
	probeInterval         = 2 * time.Second

	requestTimeout = time.Minute
	maxAnswerBytes = 8 << 20
)

var errNoIndex = errors.New("the search engine has no index yet")

type object = map[string]any

// engine is OpenSearch or Elasticsearch, through the part of the REST API that they share.
type engine struct {
	db  *postgres.DB
	log *slog.Logger
	url string

	// alias names the index that is searched. The indexes' own names begin with it.
	alias string

	nextProbe atomic.Pointer[time.Time] // nil while searches ask it
	slow      atomic.Int64              // answers in a row
}

func newEngine(db *postgres.DB, url string, log *slog.Logger) *engine {
	return &engine{db: db, log: log, url: strings.TrimRight(url, "/"), alias: "renao-" + db.Name()}
}

// call sends a JSON value for each line, and decodes the answer, also that of a GET that finds nothing.
func (e *engine) call(ctx context.Context, method, path string, answer any, lines ...object) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var body bytes.Buffer
	for _, line := range lines {
		_ = json.NewEncoder(&body).Encode(line) // plain values
	}
	request, err := http.NewRequestWithContext(ctx, method, e.url+"/"+path, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	var refusal struct{ Error struct{ Type string } } // without its reason, which may quote what users wrote
	_ = json.Unmarshal(text, &refusal)
	switch {
	case err != nil:
		return err
	case refusal.Error.Type == "index_not_found_exception":
		return errNoIndex
	case response.StatusCode >= 300 &&
		(response.StatusCode != http.StatusNotFound || method != http.MethodGet || !json.Valid(text)):
		return fmt.Errorf("the search engine answered with status %d %s", response.StatusCode, refusal.Error.Type)
	}
	return json.Unmarshal(text, answer)
}

// find reports whether the engine has answered.
func (e *engine) find(ctx context.Context, q Query) (found Results, answered bool) {
	if due := e.nextProbe.Load(); due != nil {
		if time.Now().After(*due) && e.nextProbe.CompareAndSwap(due, new(time.Now().Add(probeInterval))) {
			go e.probe(q)
		}
		return nil, false
	}
	began := time.Now()
	timeout := findTimeout
	if deadline, ok := ctx.Deadline(); ok {
		timeout = min(timeout, time.Until(deadline)/2)
	}
	found, err := e.search(ctx, q, timeout)
	took := time.Since(began)
	switch cutShort := errors.Is(err, context.DeadlineExceeded) && timeout < findTimeout; {
	case ctx.Err() != nil:
	case err != nil && !cutShort:
		e.avoid(err)
	case took <= slowAfter && !cutShort:
		e.slow.Store(0)
	case e.slow.Add(1) >= slowInARow:
		e.avoid(fmt.Errorf("it is slow: the last search took %v", took.Round(time.Millisecond)))
	}
	return found, err == nil
}

func (e *engine) avoid(cause error) {
	if e.nextProbe.CompareAndSwap(nil, new(time.Now().Add(probeInterval))) {
		e.log.Warn("searching in PostgreSQL until the search engine answers in time", "error", cause)
	}
}

func (e *engine) probe(q Query) {
	if _, err := e.search(context.Background(), q, slowAfter); err == nil {
		e.slow.Store(0)
		e.nextProbe.Store(nil)
		e.log.Info("the search engine answers again")
	}
}

func (e *engine) search(ctx context.Context, q Query, timeout time.Duration) (found Results, _ error) {
	var answer struct {
		Hits struct{ Hits []struct{ Sort [2]float64 } }
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := e.call(limited, http.MethodPost, e.alias+"/_search?allow_partial_search_results=false", &answer, object{
		"query": q.engineQuery(),
		"sort":  []any{"_score", object{"id": "desc"}}, "size": maxResults,
		"track_total_hits": false, "stored_fields": "_none_",
	})
	for _, hit := range answer.Hits.Hits {
		found = append(found, page.Key{Rank: int64(hit.Sort[0] * 1e9), ID: int64(hit.Sort[1])})
	}
	return found, err
}
