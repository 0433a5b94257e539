package resolvers

import (
	"context"
	"time"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/traffic"
)

func (r queryResolver) Traffic(ctx context.Context, from, to time.Time) (*graph.Traffic, error) {
	report, err := r.Visits.Report(ctx, access.From(ctx), from, to)
	return &graph.Traffic{
		UniqueVisitors: report.Visitors, ActiveUsers: report.Users,
		Days: storage.Column(report.Days, func(d *traffic.Day) *graph.TrafficDay {
			return &graph.TrafficDay{Date: d.Date, UniqueVisitors: d.Visitors, ActiveUsers: d.Users, PostViews: d.Views}
		}),
	}, err
}
