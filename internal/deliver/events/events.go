// Package events publishes what has happened to other systems, as CloudEvents. An event commits with the change
// that it reports, and waits in the outbox until the sink has taken it. Its format is part of the public interface.
package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

// brokerTimeout is short enough for the outbox round to end within its own deadline.
const brokerTimeout = 3 * time.Second

// Publisher sends events to a sink.
type Publisher struct {
	db      *postgres.DB
	sink    Sink
	types   []string
	ids     *publicid.Codec
	source  string
	log     *slog.Logger
	failing bool // only the consumer's loop uses it
}

// NewPublisher returns a publisher of all later events of the types that SelectTypes has given. Nil means all.
func NewPublisher(
	core *feature.Core, events *subject.Events, ids *publicid.Codec, sink Sink, types []string,
) *Publisher {
	if types == nil {
		types = published
	}
	p := &Publisher{
		db: core.DB, sink: sink, types: types, ids: ids, source: "urn:renao:" + core.DB.Name(), log: core.Log,
	}
	events.Listen(p.enqueue)
	return p
}

// Parts implements feature.Store.
func (p *Publisher) Parts() feature.Parts {
	if broker, ok := p.sink.(Broker); ok {
		return feature.Parts{
			Workers: []outbox.Worker{p.brokerWorker(broker)},
			Loops:   []loop.Loop{queue.TakeOver(p.db)}, // from a webhook that was the sink before
		}
	}
	return feature.Parts{Workers: []outbox.Worker{outbox.NewSender(p.db, p.log, outbox.Sender[task]{
		Queue: queue, BatchSize: maxBatchEvents, Send: p.sendBatch, Timeout: webhookTimeout,
	})}}
}

func (p *Publisher) brokerWorker(broker Broker) outbox.Worker {
	// Each round holds a connection, so none begins while the broker is down.
	ready := func(ctx context.Context) bool {
		ctx, cancel := context.WithTimeout(ctx, brokerTimeout)
		defer cancel()
		return !p.failing || broker.Ping(ctx) == nil
	}
	return outbox.NewWorker(p.db, p.log, outbox.Consumer[task]{
		Queue: queue, Ready: ready, Work: p.sendToBroker, Budget: 20_000, Yield: 1,
	})
}

// awaitStandbys makes sure that no event reports a commit that a failover would undo.
func (p *Publisher) awaitStandbys(ctx context.Context) error {
	if err := p.db.AwaitStandbys(ctx); err != nil {
		return fmt.Errorf("%w: %w", outbox.ErrLater, err)
	}
	return nil
}

func (p *Publisher) sendBatch(ctx context.Context, tasks []task) error {
	limited, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	messages, err := p.encode(limited, p.db, tasks)
	if err != nil {
		return fmt.Errorf("%w: %w", outbox.ErrLater, err)
	}
	if err := p.awaitStandbys(limited); err != nil {
		return err
	}
	return p.sink.Send(ctx, messages)
}

func (p *Publisher) sendToBroker(
	ctx context.Context, tx *postgres.Tx, tasks []task, budget int,
) (outbox.Left[task], error) {
	tasks, left := outbox.Take(tasks, budget)
	messages, err := p.encode(ctx, tx, tasks)
	if err != nil {
		return outbox.Left[task]{}, err
	}
	limited, cancel := context.WithTimeout(ctx, brokerTimeout)
	defer cancel()
	if err := p.awaitStandbys(limited); err != nil {
		return outbox.Left[task]{}, err
	}
	err = p.sink.Send(limited, messages)
	switch {
	case err != nil && !p.failing:
		p.log.Warn("events wait in PostgreSQL until RENAO_EVENTS_URL takes them", "error", err)
	case err == nil && p.failing:
		p.log.Info("events go out again")
	}
	p.failing = err != nil
	if p.failing {
		return outbox.Left[task]{}, errors.Join(outbox.ErrLater, limited.Err())
	}
	return left, nil
}
