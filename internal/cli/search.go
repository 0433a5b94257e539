package cli

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/derived/search"
)

type reindexCommand struct{}

func (reindexCommand) Run(ctx context.Context, h *host) error {
	return h.withExistingApp(ctx, func(node *app.App) error {
		bar := newStages()
		err := feature.Get[search.Store](node.Features).Reindex(ctx, func(stage string, done, total int64) {
			bar.show("indexing in "+stage, done, total)
		})
		bar.end()
		if err == nil {
			fmt.Println("The search index is rebuilt.")
		}
		return err
	})
}
