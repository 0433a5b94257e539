package user

import (
	"context"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
)

// Topic is that of the notices that a user's wallet or unread counts may have changed.
const Topic = "viewer"

// AnnounceChange publishes a notice on Topic for each user, once tx has committed.
func AnnounceChange(bus *pubsub.Bus, tx *postgres.Tx, ids ...int64) {
	tx.AfterCommit(func(context.Context) {
		bus.Publish(xslices.Map(xslices.Distinct(ids), func(id int64) pubsub.Notice {
			return pubsub.Notice{Topic: Topic, ID: id}
		})...)
	})
}
