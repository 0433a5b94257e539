package resolvers

import (
	"context"
	"time"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/derived/analytics"
	"github.com/renao-social/renao/storage/identity/auth"
)

func (r queryResolver) Traffic(ctx context.Context, from, to time.Time) (*graph.Traffic, error) {
	report, err := store[analytics.Store](r).Report(ctx, auth.From(ctx), from, to)
	return &graph.Traffic{
		UniqueVisitors: report.Visitors, ActiveUsers: report.Users,
		Days: xslices.Map(report.Days, func(d *analytics.Day) *graph.TrafficDay {
			return &graph.TrafficDay{Date: d.Date, UniqueVisitors: d.Visitors, ActiveUsers: d.Users, PostViews: d.Views}
		}),
	}, err
}
