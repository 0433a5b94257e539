package cli

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/internal/app"
)

type reindexCommand struct{}

func (reindexCommand) Run(ctx context.Context, h *host) error {
	return h.withExistingApp(ctx, func(node *app.App) error {
		bar := newBar(1, true)
		err := node.Search.Reindex(ctx, func(stage string, done, total int64) {
			bar.Describe("indexing in " + stage)
			bar.ChangeMax64(total + 1) // a full bar would not start again
			_ = bar.Set64(done)
		})
		if _ = bar.Finish(); err == nil {
			fmt.Println("The search index is rebuilt.")
		}
		return err
	})
}
