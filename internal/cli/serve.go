package cli

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/localdb"
)

type serveCommand struct {
	config.Server
}

func (c *serveCommand) Run(ctx context.Context, h *host) error {
	return h.withServers(ctx, true, func(options app.Options) error {
		adminToken, err := c.findAdminToken(h)
		if err != nil {
			return err
		}
		options.Settings = c.Server
		node, err := app.Listen(ctx, options)
		if err != nil {
			return err
		}
		defer node.Close()
		server, err := node.Serve(ctx, node.Resolver)
		if err != nil {
			return err
		}
		defer server.Stop()

		base := node.LocalURL
		at := func(setting, path string) string { return map[string]string{"on": base + path, "off": "off"}[setting] }
		fmt.Printf("Renao is serving. Ctrl-C stops it.\n  App          %s\n  API          %s/graphql\n  Playground   %s\n  Admin token  %s\n",
			at(c.WebApp, "/"), base, at(c.Playground, "/playground"), adminToken)
		select {
		case <-ctx.Done():
			h.log.Info("finishing the requests in progress")
			return nil
		case err := <-server.Failed:
			return err
		}
	})
}

// findAdminToken settles the admin token, and says where it is.
func (c *serveCommand) findAdminToken(h *host) (where string, err error) {
	switch {
	case c.AdminToken != "":
		return "as set in RENAO_ADMIN_TOKEN", nil
	case h.DatabaseURL != "": // each node would make its own
		return "none; set RENAO_ADMIN_TOKEN to allow admin calls", nil
	}
	c.AdminToken, where, err = localdb.AdminToken(h.DataDir)
	return "in " + where, err
}
