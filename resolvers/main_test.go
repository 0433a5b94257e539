package resolvers_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

type (
	V      = testenv.V
	Site   = testenv.Site
	Client = testenv.Client
)

func TestMain(m *testing.M) { testenv.Main(m) }

func is(t *testing.T, want string, got gjson.Result) {
	t.Helper()
	require.JSONEq(t, want, got.Raw)
}

func texts(list gjson.Result) []string {
	all := []string{}
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}

// walk pages through a connection of the node with that id, or of the query if typeName is empty.
// The connection is written with %s for its paging arguments.
func walk(t *testing.T, c *Client, typeName, id, connection, field string, size int) []string {
	t.Helper()
	body := "list: " + fmt.Sprintf(connection, fmt.Sprintf("first: %d, after: $after", size)) +
		` { nodes { ` + field + ` } pageInfo { hasNextPage hasPreviousPage endCursor } }`
	path := "list"
	switch typeName {
	case "":
	case "Viewer":
		body, path = `viewer { `+body+` }`, "viewer.list"
	default:
		body, path = fmt.Sprintf(`node(id: %q) { ... on %s { %s } }`, id, typeName, body), "node.list"
	}
	all := []string{}
	var after any
	for {
		page := c.Get(`query ($after: String) { `+body+` }`, V{"after": after}).Get(path)
		require.Equal(t, after != nil, page.Get("pageInfo.hasPreviousPage").Bool())
		all = append(all, texts(page.Get("nodes.#."+field))...)
		if !page.Get("pageInfo.hasNextPage").Bool() {
			return all
		}
		require.Len(t, page.Get("nodes").Array(), size)
		after = page.Get("pageInfo.endCursor").Str
	}
}

// crowd makes users crowd1 to crowdN in SQL, for tests that need more than the API makes quickly.
func crowd(s *Site, n int) {
	s.Exec(`
		WITH made AS (
			INSERT INTO users (username, username_key, display_name, external_id)
			SELECT name, name, name, name FROM generate_series(1, $1) AS i, concat('crowd', i) AS name ORDER BY i RETURNING id
		), a AS (INSERT INTO follow_counts (user_id) SELECT id FROM made
		), b AS (INSERT INTO likes_received (user_id) SELECT id FROM made)
		INSERT INTO accounts (kind, owner_id) SELECT 'wallet', id FROM made`, n)
}

// recountFollows makes the counters agree with follows that were written in SQL.
func recountFollows(t *testing.T, s *Site) {
	s.Exec(`UPDATE follow_counts SET
		following_count = (SELECT count(*) FROM follows WHERE follower_id = user_id),
		follower_count = (SELECT count(*) FROM follows WHERE followee_id = user_id AND followed_at > '-infinity')`)
	require.NoError(t, s.App.Redis.Reset(t.Context()))
}

func with(input V, field string, value any) V {
	changed := maps.Clone(input)
	changed[field] = value
	return changed
}
