package resolvers

import (
	"cmp"
	"context"
	"time"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/checkin"
	"github.com/renao-social/renao/storage/identity/auth"
)

var checkInsByUser = dataloaders.NewSource((*checkin.Store).Get)

func init() {
	viewerFields = append(viewerFields, (*builder).fillCheckIns)
}

func (b *builder) checkIns(userID int64) checkin.History {
	if history := load(b, checkInsByUser, []int64{userID})[0]; history != nil {
		return *history
	}
	return nil
}

func (b *builder) fillCheckIns(viewer *graph.Viewer, sel selection) {
	viewer.Today = store[checkin.Store](b).Today()
	if sel.has("isCheckedIn", "checkInStreak") {
		history := b.checkIns(viewer.Key)
		viewer.IsCheckedIn, viewer.CheckInStreak = history.Has(viewer.Today), history.Streak(viewer.Today)
	}
}

func (r viewerResolver) CheckInDays(ctx context.Context, viewer *graph.Viewer, year, month int64,
) ([]*time.Time, error) {
	b, _ := r.build(ctx)
	days, err := b.checkIns(viewer.Key).In(year, month)
	return xslices.Map(days, func(day time.Time) *time.Time { return &day }), cmp.Or(b.err, err)
}

func (r mutationResolver) CheckIn(ctx context.Context) (*graph.ViewerPayload, error) {
	return r.viewerPayload(ctx, store[checkin.Store](r).Mark(ctx, auth.From(ctx)))
}
