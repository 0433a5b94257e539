// Package resolvers answers the schema, one file per feature. A resolver decodes ids, calls one store
// and shapes the result; it holds no SQL, no Redis command and no rule about who may do what.
//
// Objects are built whole, a list at a time, by one function per type. It looks at the selection and
// loads only what that asks for, so a page costs the same few round trips at any length, and only
// fields with arguments need a resolver of their own.
package resolvers

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/derived/analytics"
	"github.com/renao-social/renao/storage/derived/feed"
	"github.com/renao-social/renao/storage/derived/search"
	"github.com/renao-social/renao/storage/derived/trending"
	"github.com/renao-social/renao/storage/workflow/account"
)

// Resolver is the root of all resolvers.
type Resolver struct {
	dataloaders.Sources
	Accounts   *account.Store
	Feeds      *feed.Store
	Search     *search.Store
	Hot        *trending.Store
	Visits     *analytics.Store
	Words      *wordfilter.List
	Moderation modlog.Log
	IDs        *publicid.Codec
	Log        *slog.Logger

	LikeFeed, PacketFeed, VoucherFeed, MessageFeed, NotificationFeed, ViewerFeed *live.Feed
}

type (
	queryResolver        struct{ *Resolver }
	mutationResolver     struct{ *Resolver }
	subscriptionResolver struct{ *Resolver }
	viewerResolver       struct{ *Resolver }
	userResolver         struct{ *Resolver }
	postResolver         struct{ *Resolver }
	commentResolver      struct{ *Resolver }
	conversationResolver struct{ *Resolver }
	walletResolver       struct{ *Resolver }
	redPacketResolver    struct{ *Resolver }
	placeResolver        struct{ *Resolver }
)

func (r *Resolver) Query() graph.QueryResolver               { return queryResolver{r} }
func (r *Resolver) Mutation() graph.MutationResolver         { return mutationResolver{r} }
func (r *Resolver) Subscription() graph.SubscriptionResolver { return subscriptionResolver{r} }
func (r *Resolver) Viewer() graph.ViewerResolver             { return viewerResolver{r} }
func (r *Resolver) User() graph.UserResolver                 { return userResolver{r} }
func (r *Resolver) Post() graph.PostResolver                 { return postResolver{r} }
func (r *Resolver) Comment() graph.CommentResolver           { return commentResolver{r} }
func (r *Resolver) Conversation() graph.ConversationResolver { return conversationResolver{r} }
func (r *Resolver) Wallet() graph.WalletResolver             { return walletResolver{r} }
func (r *Resolver) RedPacket() graph.RedPacketResolver       { return redPacketResolver{r} }
func (r *Resolver) Place() graph.PlaceResolver               { return placeResolver{r} }

func (queryResolver) ServerTime(context.Context) (*time.Time, error) { return new(time.Now()), nil }

// numbers decodes a list of ids of one type. Any other id becomes 0, which names nothing.
// A list that was left out stays nil.
func (r *Resolver) numbers(t publicid.Type, ids []string) []int64 {
	if ids == nil {
		return nil
	}
	return xslices.Map(ids, func(id string) int64 { return r.IDs.Number(t, id) })
}

// optional decodes an id that may be left out.
func (r *Resolver) optional(t publicid.Type, id *string) *int64 {
	if id == nil {
		return nil
	}
	return new(r.IDs.Number(t, *id))
}

// refusal sorts a store's error: an expected one goes into the payload, and any other is returned.
func refusal(err error) ([]*graph.UserError, error) {
	p, ok := errors.AsType[*problem.Error](err)
	if !ok || !graph.UserErrorCode(p.Code).IsValid() {
		return nil, err
	}
	userError := &graph.UserError{Code: graph.UserErrorCode(p.Code), Message: p.Message}
	if p.Field != "" {
		userError.Field = &p.Field
	}
	return []*graph.UserError{userError}, nil
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
