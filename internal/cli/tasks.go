package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/outbox"
)

const deadLetterPageSize = 1000

type listTasksCommand struct{}

func (listTasksCommand) Run(ctx context.Context, h *host) error {
	return h.withExistingApp(ctx, func(node *app.App) error {
		for after := int64(0); ; {
			letters, err := outbox.DeadLetters{DB: node.DB}.List(ctx, after, deadLetterPageSize)
			if err == nil && len(letters) == 0 && after == 0 {
				fmt.Println("No task has been set aside.")
			}
			if err != nil || len(letters) == 0 {
				return err
			}
			for _, letter := range letters {
				cause, _, _ := strings.Cut(letter.Error, "\n")
				failedAt := letter.FailedAt.UTC().Format(time.RFC3339)
				fmt.Printf("%d\t%s\t%s\t%#.200q\t%#q\n", letter.ID, failedAt, letter.Consumer, letter.Tasks, cause)
				after = letter.ID
			}
		}
	})
}

// chosenTasks are the arguments of a command that acts on dead letters.
type chosenTasks struct {
	IDs []int64 `arg:"" optional:"" name:"id" help:"As 'renao tasks list' shows them."`
	All bool    `help:"Every task that has been set aside."`
}

// apply runs an action, which takes nil for all, and reports what it has done.
func (c chosenTasks) apply(ctx context.Context, h *host, done string,
	action func(outbox.DeadLetters, context.Context, []int64) (int64, error),
) error {
	if c.All == (len(c.IDs) > 0) {
		return errors.New("name the tasks by their ids, or pass --all")
	}
	if c.All {
		c.IDs = nil
	}
	return h.withExistingApp(ctx, func(node *app.App) error {
		found, err := action(outbox.DeadLetters{DB: node.DB}, ctx, c.IDs)
		if err != nil {
			return err
		}
		fmt.Printf("Tasks %s: %d.\n", done, found)
		if int(found) < len(xslices.Distinct(c.IDs)) {
			return errors.New("not every id names a task that is set aside: see renao tasks list")
		}
		return nil
	})
}

type retryTasksCommand struct{ chosenTasks }

func (c retryTasksCommand) Run(ctx context.Context, h *host) error {
	return c.apply(ctx, h, "queued again", outbox.DeadLetters.Retry)
}

type dropTasksCommand struct{ chosenTasks }

func (c dropTasksCommand) Run(ctx context.Context, h *host) error {
	return c.apply(ctx, h, "dropped", outbox.DeadLetters.Drop)
}
