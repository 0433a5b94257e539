// Renao is a GraphQL server for the social side of an app: posts, users, likes, follows and red
// packets. With no arguments it serves; `renao --help` lists the other commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/renao-social/renao/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the drain
	cli.Run(ctx)
}
