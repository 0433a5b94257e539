package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/renao-social/renao/bench/internal/baseline"
	"github.com/renao-social/renao/bench/internal/stage"
	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/identity/auth"
)

// The orders that a server takes.
const (
	settleOrder  = "settle"   // wait until no mirror is being filled
	profileOrder = "profile " // and a file; without one, stop
	wordsOrder   = "words "   // and sensitive words to list
)

const maxOrderBytes = 1 << 20

// serveCommand is a server under test, with production's settings. It speaks as stage.Hello describes.
type serveCommand struct {
	Technique baseline.Technique `arg:""`
	config.Storage
	config.Server
}

func (c *serveCommand) Run(ctx context.Context) error {
	nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0) // each mutation's line is written, and only trouble is kept
	if err != nil {
		return err
	}
	log := slog.New(slog.NewMultiHandler(slog.NewJSONHandler(nowhere, nil), slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	c.Addr = "127.0.0.1:0"
	node, err := app.Listen(ctx, app.Options{Settings: c.Server, DatabaseURL: c.DatabaseURL, RedisURL: c.RedisURL, Log: log})
	if err != nil {
		return err
	}
	defer node.Close()
	contender, err := baseline.New(ctx, node, c.Technique)
	if err != nil {
		return err
	}
	server, err := node.Serve(ctx, contender.ResolverRoot)
	if err != nil {
		return err
	}
	defer server.Stop()

	var ending atomic.Bool
	var saver errgroup.Group
	saver.Go(func() error {
		for contender.Save != nil {
			last := ending.Load()
			if saved, err := contender.Save(ctx); err != nil || last && !saved {
				return err
			}
		}
		return nil
	})
	err = json.NewEncoder(os.Stdout).Encode(stage.Hello{Port: node.Port(), PIDs: []int{os.Getpid()}})
	orders := bufio.NewScanner(os.Stdin)
	for orders.Buffer(nil, maxOrderBytes); err == nil && orders.Scan(); fmt.Println() {
		err = obey(ctx, node, orders.Text())
	}
	ending.Store(true)
	return errors.Join(err, saver.Wait())
}

func obey(ctx context.Context, node *app.App, order string) error {
	if listed, ok := strings.CutPrefix(order, wordsOrder); ok {
		_, _, err := feature.Get[wordfilter.List](node.Features).Add(ctx, auth.Caller{Operator: true}, wordfilter.Listed, strings.Fields(listed))
		return err
	}
	switch path := strings.TrimPrefix(order, profileOrder); path {
	case settleOrder:
		for node.Mirrors.Filling() > 0 { // each fill has a deadline
			time.Sleep(5 * time.Millisecond)
		}
	case "":
		pprof.StopCPUProfile()
	default:
		file, err := os.Create(path) // open until the process ends
		if err != nil {
			return err
		}
		return pprof.StartCPUProfile(file)
	}
	return nil
}
