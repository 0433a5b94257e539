package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestAPostIsEditedAndDeletedByItsAuthor(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		id := alice.OK("createPost", V{"title": "T", "body": "one"}, "post { id }").Get("post.id").Str
		is(t, `{"title": "T", "body": "one", "editedAt": null, "author": {"username": "alice"}}`, bob.Node(id, "Post", "title body editedAt author { username }"))

		is(t, `{"editedAt": null}`, alice.OK("updatePost", V{"id": id, "title": "T", "body": nil}, "post { editedAt }").Get("post"))
		edited := alice.OK("updatePost", V{"id": id, "body": "two"}, "post { title body editedAt }").Get("post")
		require.Equal(t, []string{"T", "two"}, texts(edited.Get("[title,body]")))
		require.False(t, edited.Get("editedAt").Time().IsZero())
		alice.OK("updatePost", V{"id": id, "title": nil}, "")
		is(t, `{"title": null, "body": "two"}`, bob.Node(id, "Post", "title body"))

		require.Equal(t, "NOT_ALLOWED id", bob.Refusal("updatePost", V{"id": id, "body": "mine"}))
		require.Equal(t, "NOT_ALLOWED id", bob.Refusal("deletePost", V{"id": id}))
		for range 2 {
			is(t, fmt.Sprintf(`{"deletedId": %q, "author": {"username": "alice"}, "userErrors": []}`, id),
				alice.OK("deletePost", V{"id": id}, "deletedId author { username }"))
		}
		is(t, `{"post": null, "posts": {"nodes": []}, "liked": {"nodes": []}, "user": {"posts": {"nodes": []}}}`, bob.Get(`query ($id: ID!) {
			post(id: $id) { id } posts { nodes { id } } liked: posts(order: MOST_LIKED) { nodes { id } } user(username: "alice") { posts { nodes { id } } }
		}`, V{"id": id}))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("updatePost", V{"id": id, "body": "back"}))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("deletePost", V{"id": id}))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("like", V{"id": id}))
		require.Zero(t, s.Count(`SELECT count(*) FROM posts WHERE body <> '' OR title IS NOT NULL`))

		s.Admin.Do("deletePost", bob.Post("spam"))
		is(t, `[{"action": "REMOVE_POST", "actor": null}]`, s.Admin.Get(`{ moderationLog { nodes { action actor { id } } } }`, nil).Get("moderationLog.nodes"))
	})
}

func TestTextIsKeptAsWrittenAndCountedAsRead(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		const family = "👨‍👩‍👧‍👦"
		for _, body := range []string{` <img src=x> & "'; DROP TABLE posts; -- \ $1 %s` + "\r\n\t\u2028 ", strings.Repeat(family, 20_000)} {
			require.Equal(t, body, alice.Node(alice.Post(body), "Post", "body").Get("body").Str)
		}
		for _, body := range []string{"", " \n", "\u3164\u2800\u200d", "a\x00", strings.Repeat("x", 20_001)} {
			require.Equal(t, "INVALID body", alice.Refusal("createPost", V{"body": body}))
		}
		for _, title := range []string{strings.Repeat(family, 301), "e" + strings.Repeat("\u0301", 6000)} {
			require.Equal(t, "INVALID title", alice.Refusal("createPost", V{"title": title, "body": "x"}))
		}
		require.EqualValues(t, 2, s.Count(`SELECT count(*) FROM posts`))
	})
}

func TestCreatePostIsSafeToRetry(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		input := V{"body": "once", "idempotencyKey": "k"}
		require.Equal(t, "INVALID body", alice.Refusal("createPost", with(input, "body", "")), "a refusal leaves the key unused")
		require.Equal(t, "INVALID idempotencyKey", alice.Refusal("createPost", with(input, "idempotencyKey", strings.Repeat("k", 256))))

		ids := make([]string, 8)
		testenv.Parallel(8, 8, func(i int) { ids[i] = alice.OK("createPost", input, "post { id }").Get("post.id").Str })
		require.Equal(t, ids[:1], walk(t, alice, "", "", "posts(%s)", "id", 10))
		require.Equal(t, ids[0], ids[7])
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", alice.Refusal("createPost", with(input, "title", "other")))
		require.NotEqual(t, ids[0], bob.OK("createPost", input, "post { id }").Get("post.id").Str, "keys are per caller")

		alice.OK("updatePost", V{"id": ids[0], "body": "edited"}, "")
		is(t, `{"body": "edited"}`, alice.OK("createPost", input, "post { body }").Get("post"))
		alice.Do("deletePost", ids[0])
		require.Equal(t, "NOT_FOUND idempotencyKey", alice.Refusal("createPost", input))
	})
}

func TestTheRankingByLikesIsCurrent(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		users := s.Users("u", 2)
		a, b, _ := users[0].Post("a"), users[0].Post("b"), users[1].Post("c")
		ranking := func() []string { return walk(t, s.Anon, "", "", "posts(order: MOST_LIKED, %s)", "body", 2) }
		require.Equal(t, []string{"c", "b", "a"}, ranking())
		users[0].Do("like", a)
		require.Equal(t, []string{"a", "c", "b"}, ranking())
		users[0].Do("like", b)
		users[1].Do("like", b)
		require.Equal(t, []string{"b", "a", "c"}, ranking())
		require.Equal(t, []string{"c", "b", "a"}, walk(t, s.Anon, "", "", "posts(%s)", "body", 1))
		require.Equal(t, []string{"b", "a"}, walk(t, s.Anon, "User", users[0].ID, "posts(%s)", "body", 1))
	})
}

func TestEachMutationFieldSeesTheOnesBeforeIt(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		got := alice.Get(`mutation ($id: ID!) {
			a: like(input: {id: $id}) { likeable { ...P } }
			b: updateProfile(input: {displayName: "Al"}) { user { displayName } }
			c: unlike(input: {id: $id}) { likeable { ...P } }
		}
		fragment P on Post { isLiked author { displayName likesReceived } }`, V{"id": alice.Post("x")})
		is(t, `{"isLiked": true, "author": {"displayName": "alice", "likesReceived": 1}}`, got.Get("a.likeable"))
		is(t, `{"isLiked": false, "author": {"displayName": "Al", "likesReceived": 0}}`, got.Get("c.likeable"))
	})
}
