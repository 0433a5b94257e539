package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
)

var reviews = nested{publicid.Reviews, func(l *dataloaders.Loaders) *dataloaders.Pages { return &l.ReviewsOf }}

func (b *builder) places(ids []int64, sel selection) []*graph.Place {
	places, all := objects(b, &b.loaders.Places, ids, sel, func(p *place.Place) *graph.Place {
		return &graph.Place{
			Key: p.ID, ID: b.IDs.ID(publicid.Place, p.ID), Name: p.Name, Category: p.Category, Address: p.Address, Latitude: p.Latitude, Longitude: p.Longitude,
		}
	})
	placeID := func(p *place.Place) int64 { return p.ID }
	prefetch(b, all, placeID, sel, "reviews", reviews.always, b.posts)
	prefetch(b, all, placeID, sel, "vouchers", vouchersOfPlace.always, b.vouchers)
	return places
}

func (r queryResolver) Place(ctx context.Context, id string) (*graph.Place, error) {
	b, sel := r.build(ctx)
	found := one(b.places, r.IDs.Number(publicid.Place, id), sel)
	return found, b.err
}

func (r queryResolver) Places(ctx context.Context, category, name *string, first int64, after *string) (*graph.PlaceConnection, error) {
	b, sel := r.build(ctx)
	p := paging{publicid.Places, first, after}
	found, places := fetchNodes(b, p, sel, func(request page.Request) (page.Page[page.Key], error) {
		return r.Sources.Places.List(ctx, orEmpty(category), orEmpty(name), request)
	}, b.places)
	var c graph.PlaceConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, places, func(cursor string, _ page.Key, node *graph.Place) *graph.PlaceEdge {
		return &graph.PlaceEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r queryResolver) NearbyPlaces(ctx context.Context, latitude, longitude float64, radiusMeters int64, category *string,
	first int64, after *string,
) (*graph.NearbyPlaceConnection, error) {
	b, sel := r.build(ctx)
	p := paging{publicid.NearbyPlaces, first, after}
	search := place.Search{Point: place.Point{Latitude: latitude, Longitude: longitude}, RadiusMeters: radiusMeters, Category: orEmpty(category)}
	found, places := fetchNodes(b, p, sel, func(request page.Request) (page.Page[page.Key], error) {
		return r.Sources.Places.Nearby(ctx, search, request)
	}, b.places)
	var c graph.NearbyPlaceConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, places, func(cursor string, key page.Key, node *graph.Place) *graph.NearbyPlaceEdge {
		return &graph.NearbyPlaceEdge{Cursor: cursor, Node: node, DistanceMeters: place.Meters(key.Rank)}
	})
	return &c, b.err
}

func (r placeResolver) Reviews(ctx context.Context, of *graph.Place, first int64, after *string) (*graph.PostConnection, error) {
	p, read := reviews.of(ctx, r.Resolver, of.Key, first, after)
	return r.postConnection(ctx, p, read)
}

func (r mutationResolver) CreatePlace(ctx context.Context, input graph.CreatePlaceInput) (*graph.PlacePayload, error) {
	id, err := r.Places.Create(ctx, auth.From(ctx), place.Place{
		Name: input.Name, Category: input.Category, Address: input.Address, Point: place.Point{Latitude: input.Latitude, Longitude: input.Longitude},
	}, input.IdempotencyKey)
	return r.placePayload(ctx, id, err)
}

func (r mutationResolver) UpdatePlace(ctx context.Context, input graph.UpdatePlaceInput) (*graph.PlacePayload, error) {
	id := r.IDs.Number(publicid.Place, input.ID)
	return r.placePayload(ctx, id, r.Places.Update(ctx, auth.From(ctx), id, place.Edit{
		Name: input.Name, Category: input.Category, Address: input.Address, Latitude: input.Latitude, Longitude: input.Longitude,
	}))
}

func (r *Resolver) placePayload(ctx context.Context, id int64, err error) (*graph.PlacePayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.PlacePayload{UserErrors: userErrors}, err
	}
	b, sel := r.build(ctx)
	payload := &graph.PlacePayload{Place: one(b.places, id, sel.of("place"))}
	return payload, b.err
}
