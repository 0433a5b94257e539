package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/workflow/account"
)

var operator = auth.Caller{Operator: true}

type promoteCommand struct {
	Username string `arg:"" help:"Letter case is ignored."`
	Role     string `default:"admin" help:"admin, moderator or member."`
}

func (c promoteCommand) Run(ctx context.Context, h *host) error {
	role := user.Role(slices.Index(user.RoleNames, strings.ToUpper(strings.TrimSpace(c.Role))))
	if role < 0 {
		return fmt.Errorf("--role must be admin, moderator or member, not %q", c.Role)
	}
	return h.withExistingApp(ctx, func(node *app.App) error {
		id, err := feature.Get[user.Store](node.Features).Named(ctx, c.Username)
		if err != nil {
			return err
		}
		if id == 0 {
			return fmt.Errorf("there is no user named %q in %s: register them first", c.Username, h.location())
		}
		if err := feature.Get[account.Store](node.Features).SetRole(ctx, operator, id, role); err != nil {
			return err
		}
		fmt.Printf("%s now has the role %s.\n", strings.TrimSpace(c.Username), role)
		return nil
	})
}

type loadWordsCommand struct {
	File     *os.File `arg:"" help:"The file, or - for standard input."`
	Encoding string   `default:"utf-8" help:"That of a file without a byte-order mark, such as gbk, big5 or shift_jis."`
	Allowed  bool     `help:"The words are exceptions: a listed word inside one of them is left alone."`
}

func (c loadWordsCommand) Run(ctx context.Context, h *host) error {
	listed, bad, err := wordfilter.Read(c.File, c.Encoding)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File.Name(), err)
	}
	return h.withExistingApp(ctx, func(node *app.App) error {
		for _, line := range bad {
			fmt.Printf("line %d: %s\n", line.Number, line.Cause)
		}
		list := feature.Get[wordfilter.List](node.Features)
		added, count, err := list.Add(ctx, operator, wordfilter.KindOf(c.Allowed), listed)
		if err != nil {
			return err
		}
		fmt.Printf("Read %d words, of which %d are new. The list holds %d.\n", len(listed), added, count)
		if len(bad) > 0 {
			return fmt.Errorf("bad lines: %d, listed above; all others are loaded", len(bad))
		}
		return nil
	})
}
