package resolvers

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/user"
)

// FindUsers pages by name, which does not fit a sealed cursor, so each cursor has it after a dot.
func (r queryResolver) FindUsers(ctx context.Context, prefix string, first int64, after *string) (*graph.FoundUserConnection, error) {
	b, sel := r.build(ctx)
	p := paging{list: gid.FoundUsers, first: first}
	var afterName []byte
	if after != nil {
		sealed, encoded, _ := strings.Cut(*after, ".")
		p.after = &sealed
		afterName, _ = base64.RawURLEncoding.DecodeString(encoded) // the store refuses what is no name
	}
	found := fetch(b, p, func(request page.Request) (page.Page[*user.Match], error) {
		return r.Users.Find(ctx, prefix, request.First, user.Match{Key: request.After, Name: string(afterName)})
	})
	keys, matches := page.Keys(found, func(m *user.Match) page.Key { return m.Key }), storage.Index(found.Rows, func(m *user.Match) page.Key { return m.Key })
	withName := func(cursor string, key page.Key) string {
		return cursor + "." + base64.RawURLEncoding.EncodeToString([]byte(matches[key].Name))
	}
	var c graph.FoundUserConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, keys, b.users(page.IDs(keys.Rows), sel.nodes()), func(cursor string, key page.Key, u *graph.User) *graph.FoundUserEdge {
		return &graph.FoundUserEdge{Cursor: withName(cursor, key), Node: u}
	})
	if info := c.PageInfo; info.EndCursor != nil {
		*info.StartCursor, *info.EndCursor = withName(*info.StartCursor, keys.Rows[0]), withName(*info.EndCursor, keys.Rows[len(keys.Rows)-1])
	}
	return &c, b.err
}
