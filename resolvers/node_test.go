package resolvers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestNodesAreAnsweredInTheOrderAsked(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(5)
		post, packet := alice.Post("x"), alice.SendPacket(5, 1, nil)
		viewer := alice.Get(`{ viewer { id wallet { id } } }`, nil).Get("viewer")
		ids := []string{packet, "nonsense", viewer.Get("wallet.id").Str, post, alice.ID, viewer.Get("id").Str, post}
		types := func(c *Client) string {
			var names []string
			for _, node := range c.Get(`query ($ids: [ID!]!) { nodes(ids: $ids) { __typename } }`, V{"ids": ids}).Get("nodes").Array() {
				names = append(names, node.Get("__typename").Str)
			}
			return strings.Join(names, ",")
		}
		require.Equal(t, "RedPacket,,Wallet,Post,User,,Post", types(alice))
		require.Equal(t, "RedPacket,,Wallet,Post,User,,Post", types(s.Admin))
		require.Equal(t, "RedPacket,,,Post,User,,Post", types(bob))
		require.Equal(t, "RedPacket,,,Post,User,,Post", types(s.Anon))
	})
}

func TestAnIDThatNamesNothingCostsNoQuery(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		for _, id := range []string{"", "1", "AAAAAAAAAAAAAAAAAAAAAA", "\x00", alice.ID} {
			sql, _ := s.Trips.During(func() {
				is(t, `{"post": null, "redPacket": null}`, s.Anon.Get(`query ($id: ID!) { post(id: $id) { id } redPacket(id: $id) { id } }`, V{"id": id}))
				for _, mutation := range []string{"like", "unlike", "deletePost", "updatePost", "claimRedPacket", "bookmark", "deleteComment", "deleteMessage", "markConversationRead"} {
					require.Equal(t, "NOT_FOUND id", alice.Refusal(mutation, V{"id": id}))
				}
			})
			for _, statement := range sql {
				require.Contains(t, statement.SQL, "FROM sessions")
			}
		}
	})
}

func TestBadArgumentsNameTheirField(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		alice.Post("x")
		cursor := s.Anon.Get(`{ posts { edges { cursor } } }`, nil).Get("posts.edges.0.cursor").Str
		tooMany := `["` + strings.Join(slices.Repeat([]string{alice.ID}, 101), `","`) + `"]`
		credit := func(amount string) string {
			return fmt.Sprintf(`mutation { creditWallet(input: {userId: %q, amount: %s, idempotencyKey: "k"}) { __typename } }`, alice.ID, amount)
		}
		for _, c := range []struct {
			query     string
			variables V
			field     string
		}{
			{`{ posts(first: 101) { __typename } }`, nil, "first"},
			{`{ posts(first: -1) { __typename } }`, nil, "first"},
			{`query ($first: Int!) { posts(first: $first) { __typename } }`, V{"first": 1 << 40}, "first"},
			{`query ($first: Int!) { posts(first: $first) { __typename } }`, V{"first": "many"}, "first"},
			{`query ($order: PostOrder!) { posts(order: $order) { __typename } }`, V{"order": "newest"}, "order"},
			{`query ($name: String!) { user(username: $name) { id } }`, V{"name": 12}, "username"},
			{`query ($if: Boolean = true) { serverTime @skip(if: $if) }`, V{"if": nil}, "if"},
			{`query ($id: ID!) { post(id: $id) { id } }`, nil, "id"},
			{`{ posts(after: "nonsense") { __typename } }`, nil, "after"},
			{`{ posts(after: "` + alice.ID + `") { __typename } }`, nil, "after"},
			{`{ posts(order: MOST_LIKED, after: "` + cursor + `") { __typename } }`, nil, "after"},
			{`{ user(username: "alice") { followers(first: 101) { __typename } } }`, nil, "first"},
			{`{ nodes(ids: ` + tooMany + `) { id } }`, nil, "ids"},
			{`{ relationships(userId: "x", otherIds: ` + tooMany + `) { isMutual } }`, nil, "otherIds"},
			{credit(`1.5`), nil, "amount"},
			{credit(`"1.50"`), nil, "amount"},
			{credit(`"1e3"`), nil, "amount"},
			{credit(`""`), nil, "amount"},
			{credit(`true`), nil, "amount"},
			{testenv.Mutation("creditWallet", ""), V{"input": V{"userId": alice.ID, "amount": 1.5, "idempotencyKey": "k"}}, "amount"},
		} {
			response := s.Admin.Try(c.query, c.variables)
			require.JSONEq(t, `{"code": "BAD_USER_INPUT", "field": "`+c.field+`"}`, response.Get("errors.0.extensions").Raw, "%s: %s", c.query, response.Raw)
		}
		require.Zero(t, alice.Balance())
		require.Equal(t, "GRAPHQL_PARSE_FAILED", s.Anon.Try(`{ posts {`, nil).Code())
		require.Equal(t, "GRAPHQL_VALIDATION_FAILED", s.Anon.Try(`{ nothing }`, nil).Code())
		require.Equal(t, "GRAPHQL_VALIDATION_FAILED", s.Anon.Try(`{ ... @defer { serverTime } }`, nil).Code())
		is(t, `{"nodes": [], "pageInfo": {"hasNextPage": true, "endCursor": null}}`,
			s.Anon.Get(`{ posts(first: 0) { nodes { id } pageInfo { hasNextPage endCursor } } }`, nil).Get("posts"))
	})
}

func TestFieldsAreFoundUnderAliasesAndFragments(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		bob.Do("like", alice.Post("x"))
		bob.Do("follow", alice.ID)
		is(t, `{"posts": {
			"edges": [{"node": {"a": {"isFollowing": true}, "b": {"n": 1}, "mine": true, "c": {}}}],
			"nodes": [{"likeCount": 1, "likers": {"nodes": [{"followingCount": 1}]}}]}}`,
			bob.Get(`query ($no: Boolean!) { posts {
				edges { node { a: author { isFollowing } ...More c: author { id @include(if: $no) } } }
				nodes { ... on Likeable { likeCount likers { nodes { followingCount } } } }
			} }
			fragment More on Post { b: author { ... on Followable { n: followerCount } } mine: isLiked }`, V{"no": false}))
	})
}

func TestRowsOfOneInstantPageThroughOnceEach(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		hub := s.User("hub")
		var names, bodies []string
		post := hub.Post("hub")
		for i := range 12 { // ids of one digit and of two
			u := s.User(fmt.Sprint("u", i))
			hub.Do("like", u.Post(u.Name))
			u.Do("like", post)
			u.Do("follow", hub.ID)
			hub.Do("follow", u.ID)
			names = append(names, u.Name)
		}
		s.Exec(`UPDATE posts SET created_at = now(); UPDATE likes SET liked_at = now(); UPDATE follows SET followed_at = now()`)
		require.NoError(t, s.App.Redis.Reset(t.Context()))

		require.Equal(t, names, walk(t, hub, "Post", post, "likers(order: EARLIEST, %s)", "username", 5))
		slices.Reverse(names)
		bodies = append(slices.Clone(names), "hub")
		require.Equal(t, bodies, walk(t, hub, "", "", "posts(%s)", "body", 5))
		require.Equal(t, names, walk(t, hub, "Viewer", "", "likedPosts(%s)", "body", 5))
		require.Equal(t, names, walk(t, hub, "Post", post, "likers(%s)", "username", 5))
		for _, list := range []string{"followers(%s)", "following(%s)", "commonFollowing(%s)"} {
			require.Equal(t, names, walk(t, hub, "User", hub.ID, list, "username", 5), list)
		}

		cursor := hub.Node(hub.ID, "User", "following(first: 5) { pageInfo { endCursor } }").Get("following.pageInfo.endCursor").Str
		hub.Do("unfollow", s.User(names[4]).ID)
		require.Equal(t, names[5:], texts(hub.Node(hub.ID, "User", `following(after: "`+cursor+`") { nodes { username } }`).Get("following.nodes.#.username")),
			"a cursor outlives its row")
	})
}
