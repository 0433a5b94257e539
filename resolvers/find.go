package resolvers

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/user"
)

var foundUsersList = publicid.NewList(151)

// FindUsers pages by name, which it notes on each cursor.
func (r queryResolver) FindUsers(ctx context.Context, prefix string, first int64, after *string) (*graph.FoundUserConnection, error) {
	b, sel := r.build(ctx)
	after, note := cutNote(after)
	p := paging{foundUsersList, first, after}
	afterName, _ := base64.RawURLEncoding.DecodeString(note) // the store refuses what is no name
	names := make(map[page.Key]string)
	keys, users := fetchNodes(b, p, sel, func(request page.Request) (page.Page[page.Key], error) {
		found, err := store[user.Store](r).Find(ctx, prefix, request.First, user.Match{Key: request.After, Name: cmp.Or(names[request.After], string(afterName))})
		for _, match := range found.Rows {
			names[match.Key] = match.Name
		}
		return page.Keys(found, func(m *user.Match) page.Key { return m.Key }), err
	}, b.listedUsers)
	nameOf := func(key page.Key) string { return base64.RawURLEncoding.EncodeToString([]byte(names[key])) }
	var c graph.FoundUserConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, keys, users, func(cursor string, key page.Key, u *graph.User) *graph.FoundUserEdge {
		addNote(&cursor, nameOf(key))
		return &graph.FoundUserEdge{Cursor: cursor, Node: u}
	})
	if rows := keys.Rows; len(rows) > 0 {
		addNote(c.PageInfo.StartCursor, nameOf(rows[0]))
		addNote(c.PageInfo.EndCursor, nameOf(rows[len(rows)-1]))
	}
	return &c, b.err
}
