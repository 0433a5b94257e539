package cli

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/localdb"
)

const banner = `Renao is serving. Ctrl-C stops it.
  App          %s
  API          %s/graphql
  Playground   %s
  Admin token  %s
`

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

		url := func(setting, path string) string {
			if setting == "off" {
				return "off"
			}
			return node.LocalURL + path
		}
		fmt.Printf(banner, url(c.WebApp, "/"), node.LocalURL, url(c.Playground, "/playground"), adminToken)
		select {
		case <-ctx.Done():
			h.log.Info("finishing the requests in progress")
			return nil
		case err := <-server.Failed:
			return err
		}
	})
}

// findAdminToken sets the admin token if a private database allows one to be made, and says where it is.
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
