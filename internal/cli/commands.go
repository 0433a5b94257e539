package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/seed"
	"github.com/renao-social/renao/storage/core/redis"
)

type seedCommand struct {
	Timezone  string `env:"RENAO_TIMEZONE" default:"UTC" help:"That of the demo's check-ins and traffic."`
	PublicURL string `env:"RENAO_PUBLIC_URL" help:"That of the server. A site that has one counts as real."`
	Force     bool   `help:"Seed a real site that already has users."`
	config.Reactions
}

func (c seedCommand) Run(ctx context.Context, h *host) error {
	zone, err := config.LoadZone("RENAO_TIMEZONE", c.Timezone)
	if err = cmp.Or(err, c.Parse()); err != nil {
		return err
	}
	settings := config.Server{Zone: zone}
	settings.Reactions = c.Reactions
	settings.MaxImagePixels = seed.ImagePixels
	return h.withApp(ctx, settings, func(node *app.App) error {
		if isReal := h.DatabaseURL != "" || c.PublicURL != ""; isReal && !c.Force {
			if err := seed.CheckUnused(ctx, node); err != nil {
				return err
			}
		}
		login, err := seed.Run(ctx, node)
		if err == nil {
			fmt.Printf("The demo community is in %s. Sign in as its admin with:\n  username  %s\n  password  %s\n",
				h.location(), login.Username, login.Password)
		}
		return err
	})
}

type migrateCommand struct{}

func (migrateCommand) Run(ctx context.Context, h *host) error {
	return h.withApp(ctx, config.Server{}, func(*app.App) error {
		fmt.Printf("The schema is up to date in %s.\n", h.location())
		return nil
	})
}

// version is set by a release's build.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	if build, known := debug.ReadBuildInfo(); known {
		version = cmp.Or(version, build.Main.Version)
	}
	fmt.Printf("renao %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}

type schemaCommand struct{}

func (schemaCommand) Run() error {
	graph.Print(os.Stdout)
	return nil
}

type resetCommand struct{}

func (resetCommand) Run(ctx context.Context, h *host) error {
	return h.withExistingApp(ctx, func(node *app.App) error {
		if err := node.Redis.Reset(ctx); err != nil {
			return err
		}
		time.Sleep(redis.CheckInterval + time.Second) // until every node has noticed, and dropped its own copies
		fmt.Println("The cache is reset. It fills again from PostgreSQL as it is read.")
		return nil
	})
}
