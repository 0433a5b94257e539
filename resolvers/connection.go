package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/problem"
)

// paging is a connection's arguments, and the list whose cursors it takes.
type paging struct {
	list  gid.List
	first int64
	after *string
}

// fetch checks the arguments and reads one page.
func fetch[T any](b *builder, p paging, read func(page.Request) (page.Page[T], error)) (found page.Page[T]) {
	request := page.Request{First: int(p.first)}
	if p.first < 0 || p.first > page.MaxSize {
		b.err = problem.In("first", problem.BadUserInput, "first must be from 0 to %d.", page.MaxSize)
		return found
	}
	if p.after != nil {
		var ok bool
		if request.After, ok = b.IDs.ParseCursor(p.list, *p.after); !ok {
			b.err = problem.In("after", problem.BadUserInput, "after is not a cursor of this list. For the first page, leave it out.")
			return found
		}
	}
	if found, b.err = read(request); b.err != nil {
		return page.Page[T]{}
	}
	return found
}

// connect makes the three parts of a connection from a page's keys and objects. A row whose object
// has gone meanwhile is left out, but still moves endCursor on.
func connect[N, E any](b *builder, p paging, sel selection, found page.Page[page.Key], objects []*N,
	edge func(cursor string, key page.Key, node *N) *E,
) (edges []*E, nodes []*N, info *graph.PageInfo) {
	info = &graph.PageInfo{HasNextPage: found.HasNext, HasPreviousPage: p.after != nil}
	if keys := found.Rows; len(keys) > 0 && sel.has("pageInfo") {
		info.StartCursor, info.EndCursor = new(b.IDs.Cursor(p.list, keys[0])), new(b.IDs.Cursor(p.list, keys[len(keys)-1]))
	}
	withEdges := sel.has("edges")
	for i, node := range objects {
		if node == nil {
			continue
		}
		if nodes = append(nodes, node); withEdges {
			edges = append(edges, edge(b.IDs.Cursor(p.list, found.Rows[i]), found.Rows[i], node))
		}
	}
	return edges, nodes, info
}

type keyReader = func(page.Request) (page.Page[page.Key], error)

func (r *Resolver) userConnection(ctx context.Context, p paging, read keyReader) (*graph.UserConnection, error) {
	b, sel := r.build(ctx)
	found := fetch(b, p, read)
	var c graph.UserConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, b.users(page.IDs(found.Rows), sel.nodes()),
		func(cursor string, key page.Key, user *graph.User) *graph.UserEdge {
			return &graph.UserEdge{Cursor: cursor, Node: user, Since: key.Time()}
		})
	return &c, b.err
}

func (r *Resolver) postConnection(ctx context.Context, p paging, read keyReader) (*graph.PostConnection, error) {
	b, sel := r.build(ctx)
	found := fetch(b, p, read)
	var c graph.PostConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, b.posts(page.IDs(found.Rows), sel.nodes()),
		func(cursor string, _ page.Key, post *graph.Post) *graph.PostEdge {
			return &graph.PostEdge{Cursor: cursor, Node: post}
		})
	return &c, b.err
}
