package resolvers

import (
	"context"
	"encoding/base64"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/user"
)

// FindUsers pages by name, which it notes on each cursor.
func (r queryResolver) FindUsers(ctx context.Context, prefix string, first int64, after *string) (*graph.FoundUserConnection, error) {
	b, sel := r.build(ctx)
	after, note := cutNote(after)
	p := paging{gid.FoundUsers, first, after}
	afterName, _ := base64.RawURLEncoding.DecodeString(note) // the store refuses what is no name
	found := fetch(b, p, func(request page.Request) (page.Page[*user.Match], error) {
		return r.Users.Find(ctx, prefix, request.First, user.Match{Key: request.After, Name: string(afterName)})
	})
	keys, matches := page.Keys(found, func(m *user.Match) page.Key { return m.Key }), storage.Index(found.Rows, func(m *user.Match) page.Key { return m.Key })
	nameOf := func(key page.Key) string { return base64.RawURLEncoding.EncodeToString([]byte(matches[key].Name)) }
	var c graph.FoundUserConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, keys, b.listedUsers(page.IDs(keys.Rows), sel.nodes()), func(cursor string, key page.Key, u *graph.User) *graph.FoundUserEdge {
		addNote(&cursor, nameOf(key))
		return &graph.FoundUserEdge{Cursor: cursor, Node: u}
	})
	if rows := keys.Rows; len(rows) > 0 {
		addNote(c.PageInfo.StartCursor, nameOf(rows[0]))
		addNote(c.PageInfo.EndCursor, nameOf(rows[len(rows)-1]))
	}
	return &c, b.err
}
