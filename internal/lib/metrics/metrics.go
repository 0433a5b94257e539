// Package metrics declares what the process counts, for Prometheus. The names are part of the public
// interface. A label's values come from the schema or the code, never from a caller.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// The metrics.
var (
	Operations = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "renao_operation_seconds",
		Help:    "Queries and mutations, by their first root field and the code of their first error.",
		Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
	}, []string{"field", "code"})

	Refusals = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "renao_refused_operations_total",
		Help: "Operations that were not run, by the code of their error.",
	}, []string{"code"})

	BatchSizes = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "renao_batch_size",
		Help:    "The requests that shared one commit.",
		Buckets: prometheus.ExponentialBuckets(1, 2, 10),
	}, []string{"kind"})

	MirrorReads = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "renao_mirror_reads_total",
		Help: "Flags and counts, by whether redis answered or sql had to.",
	}, []string{"kind", "source"})

	MirrorsDropped = promauto.NewCounter(prometheus.CounterOpts{
		Name: "renao_mirrors_dropped_total",
		Help: "Mirrors that the reconciler found to differ from PostgreSQL.",
	})

	Streams = promauto.NewGauge(prometheus.GaugeOpts{Name: "renao_streams", Help: "Open WebSockets and event streams."})

	// These are set at each scrape. All but RedisUp describe the whole installation, not this node.

	RedisUp = promauto.NewGauge(prometheus.GaugeOpts{Name: "renao_redis_up", Help: "1 while this node uses Redis."})

	JobLag = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "renao_job_lag_seconds",
		Help: "How long the oldest job that is due has waited.",
	}, []string{"queue"})

	TasksWaiting = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "renao_tasks_waiting",
		Help: "The tasks that a consumer, such as feed, search or events, has yet to do.",
	}, []string{"consumer"})

	DeadLetters = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "renao_dead_letters",
		Help: "The tasks that a consumer has given up on, until they are retried or dropped.",
	}, []string{"consumer"})
)
