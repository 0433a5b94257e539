package resolvers

import (
	"context"
	"slices"
	"strings"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
)

// paging is a connection's arguments, and the list whose cursors it takes.
type paging struct {
	list  publicid.List
	first int64
	after *string
}

func (p paging) request(ids *publicid.Codec) (page.Request, error) {
	request := page.Request{First: int(p.first)}
	if p.first < 0 || p.first > page.MaxSize {
		return request, problem.In("first", problem.BadUserInput, "first must be from 0 to %d.", page.MaxSize)
	}
	if p.after != nil {
		var ok bool
		if request.After, ok = ids.ParseCursor(p.list, *p.after); !ok {
			return request, page.ErrCursor
		}
	}
	return request, nil
}

// addNote puts behind a cursor, if there is one, what a list needs and a sealed key has no room for.
func addNote(cursor *string, note string) {
	if cursor != nil {
		*cursor += "." + note
	}
}

func cutNote(cursor *string) (sealed *string, note string) {
	if cursor == nil {
		return nil, ""
	}
	before, note, _ := strings.Cut(*cursor, ".")
	return &before, note
}

// fetch checks the arguments and reads one page.
func fetch[T any](b *builder, p paging, read func(page.Request) (page.Page[T], error)) (found page.Page[T]) {
	var request page.Request
	if request, b.err = p.request(b.ids); b.err == nil {
		found, b.err = read(request)
	}
	if b.err != nil {
		return page.Page[T]{}
	}
	return found
}

// maxRefills bounds the further pages that are read to make up for rows that are hidden or gone.
const maxRefills = 4

// fetchNodes reads a page of keys, and builds their objects.
func fetchNodes[N any](b *builder, p paging, sel selection, read keyReader, build func([]int64, selection) []*N) (page.Page[page.Key], []*N) {
	found, sel := fetch(b, p, read), sel.nodes()
	nodes := build(page.IDs(found.Rows), sel)
	missing := 0
	for _, node := range nodes {
		if node == nil && sel.asked {
			missing++
		}
	}
	for refills := 0; missing > 0 && found.HasNext && b.err == nil && refills < maxRefills; refills++ {
		var more page.Page[page.Key]
		more, b.err = read(page.Request{First: page.MaxSize, After: found.Rows[len(found.Rows)-1]})
		there, taken := build(page.IDs(more.Rows), sel.bare()), 0
		for ; taken < len(there) && missing > 0; taken++ {
			if there[taken] != nil {
				missing--
			}
		}
		found = page.Page[page.Key]{Rows: slices.Concat(found.Rows, more.Rows[:taken]), HasNext: more.HasNext || taken < len(more.Rows)}
		nodes = append(nodes, build(page.IDs(more.Rows[:taken]), sel)...)
	}
	return found, nodes
}

// connect makes the three parts of a connection from a page's keys and objects. A row whose object
// has gone meanwhile is left out, but still moves endCursor on.
func connect[N, E any](b *builder, p paging, sel selection, found page.Page[page.Key], objects []*N,
	edge func(cursor string, key page.Key, node *N) *E,
) (edges []*E, nodes []*N, info *graph.PageInfo) {
	info = &graph.PageInfo{HasNextPage: found.HasNext, HasPreviousPage: p.after != nil}
	if keys := found.Rows; len(keys) > 0 && sel.has("pageInfo") {
		info.StartCursor, info.EndCursor = new(b.ids.Cursor(p.list, keys[0])), new(b.ids.Cursor(p.list, keys[len(keys)-1]))
	}
	withEdges := sel.has("edges")
	for i, node := range objects {
		if node == nil {
			continue
		}
		if nodes = append(nodes, node); withEdges {
			edges = append(edges, edge(b.ids.Cursor(p.list, found.Rows[i]), found.Rows[i], node))
		}
	}
	return edges, nodes, info
}

type keyReader = func(page.Request) (page.Page[page.Key], error)

func (r *Resolver) userConnection(ctx context.Context, p paging, read keyReader) (*graph.UserConnection, error) {
	return r.connectUsers(ctx, (*builder).listedUsers, p, read)
}

func (r *Resolver) connectUsers(ctx context.Context, build func(*builder, []int64, selection) []*graph.User, p paging, read keyReader) (*graph.UserConnection, error) {
	b, sel := r.build(ctx)
	found, users := fetchNodes(b, p, sel, read, func(ids []int64, sel selection) []*graph.User { return build(b, ids, sel) })
	var c graph.UserConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, users, func(cursor string, key page.Key, user *graph.User) *graph.UserEdge {
		return &graph.UserEdge{Cursor: cursor, Node: user, Since: key.Time()}
	})
	return &c, b.err
}

func (r *Resolver) postConnection(ctx context.Context, p paging, read keyReader) (*graph.PostConnection, error) {
	b, sel := r.build(ctx)
	found, posts := fetchNodes(b, p, sel, read, b.posts)
	var c graph.PostConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, posts, func(cursor string, _ page.Key, post *graph.Post) *graph.PostEdge {
		return &graph.PostEdge{Cursor: cursor, Node: post}
	})
	return &c, b.err
}
