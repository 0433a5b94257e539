// Package resolvers answers the schema, one file per feature. A resolver decodes ids, calls one store
// and shapes the result; it holds no SQL, no Redis command and no rule about who may do what.
//
// Objects are built whole, a list at a time, by one function per type. It looks at the selection and
// loads only what that asks for, so a page costs the same few round trips at any length, and only
// fields with arguments need a resolver of their own.
package resolvers

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/identity/user"
)

// Resolver is the root of all resolvers.
type Resolver struct {
	features *feature.Set
	hub      *live.Hub
	ids      *publicid.Codec
	log      *slog.Logger
	site     *graph.Site
}

// New returns the resolvers of a node's stores, and the hub of their subscriptions, which the caller must run.
func New(core *feature.Core, features *feature.Set, ids *publicid.Codec, site *graph.Site) (*Resolver, *live.Hub) {
	topics := features.All().Topics
	topics[user.Topic] = viewerHeads(features)
	hub := live.NewHub(core.Bus, topics)
	return &Resolver{features: features, hub: hub, ids: ids, log: core.Log, site: site}, hub
}

func (r *Resolver) stores() *feature.Set { return r.features }

// store returns the store of a type, for a resolver or a builder.
func store[S any](r interface{ stores() *feature.Set }) *S { return feature.Get[S](r.stores()) }

type (
	queryResolver        struct{ *Resolver }
	mutationResolver     struct{ *Resolver }
	subscriptionResolver struct{ *Resolver }
)

func (r *Resolver) Query() graph.QueryResolver               { return queryResolver{r} }
func (r *Resolver) Mutation() graph.MutationResolver         { return mutationResolver{r} }
func (r *Resolver) Subscription() graph.SubscriptionResolver { return subscriptionResolver{r} }

func (r queryResolver) ServerTime(context.Context) (*time.Time, error) {
	return new(store[feature.Core](r).DB.Now()), nil
}

func (r queryResolver) Site(context.Context) (*graph.Site, error) { return r.site, nil }

// numbers decodes a list of ids of one type. Any other id becomes 0, which names nothing.
// A list that was left out stays nil.
func (r *Resolver) numbers(t publicid.Type, ids []string) []int64 {
	if ids == nil {
		return nil
	}
	return xslices.Map(ids, func(id string) int64 { return r.ids.Number(t, id) })
}

// optional decodes an id that may be left out.
func (r *Resolver) optional(t publicid.Type, id *string) *int64 {
	if id == nil {
		return nil
	}
	return new(r.ids.Number(t, *id))
}

// answer completes a mutation's payload once the write has returned err. A refusal goes into userErrors, and any
// other error is returned. Only after a success does it call fill, for the other fields.
func (r *Resolver) answer(ctx context.Context, err error, userErrors *[]*graph.UserError,
	fill func(*builder, selection),
) error {
	if err != nil {
		*userErrors, err = refusal(err)
		return err
	}
	b, sel := r.build(ctx)
	fill(b, sel)
	return b.err
}

// refusal sorts a store's error: an expected one becomes the payload's userErrors, and any other is returned.
func refusal(err error) ([]*graph.UserError, error) {
	p, ok := errors.AsType[*problem.Error](err)
	if !ok || !graph.UserErrorCode(p.Code).IsValid() {
		return nil, err
	}
	return []*graph.UserError{{
		Code: graph.UserErrorCode(p.Code), Reason: graph.UserErrorReason(cmp.Or(p.Reason, string(p.Code))),
		Message: p.Message, Field: orNull(p.Field), Min: p.Min, Max: p.Max, Until: p.Until,
	}}, nil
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

func withoutNil[M any](objects []*M) []*M {
	return slices.DeleteFunc(objects, func(object *M) bool { return object == nil })
}

// only returns the object in a list of one.
func only[M any](objects []*M, err error) (*M, error) {
	if err != nil {
		return nil, err
	}
	return objects[0], nil
}
