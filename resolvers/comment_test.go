package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const thread = `commentCount comments { nodes { body isDeleted replyCount author { username }
	replies { nodes { body replyTo { username } parent { body } replyCount replies { nodes { id } } } } } }`

func TestRepliesStandUnderTheirTopLevelComment(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		post := alice.Post("x")
		first := bob.Comment(post, "first")
		carol.Comment(post, "second")
		alice.Comment(carol.Comment(first, "to bob"), "to carol")
		is(t, `{"commentCount": 4, "comments": {"nodes": [
			{"body": "first", "isDeleted": false, "replyCount": 2, "author": {"username": "bob"}, "replies": {"nodes": [
				{"body": "to bob", "replyTo": {"username": "bob"}, "parent": {"body": "first"}, "replyCount": 0, "replies": {"nodes": []}},
				{"body": "to carol", "replyTo": {"username": "carol"}, "parent": {"body": "first"}, "replyCount": 0, "replies": {"nodes": []}}]}},
			{"body": "second", "isDeleted": false, "replyCount": 0, "author": {"username": "carol"}, "replies": {"nodes": []}}]}}`,
			s.Anon.Node(post, "Post", thread))
		is(t, `{"parent": null, "replyTo": null, "post": {"body": "x"}}`, s.Anon.Node(first, "Comment", "parent { id } replyTo { id } post { body }"))
		is(t, `{"post": {"commentCount": 5}, "parent": {"replyCount": 3}}`,
			bob.OK("createComment", V{"subjectId": first, "body": "x"}, "comment { post { commentCount } parent { replyCount } }").Get("comment"))
		require.Equal(t, []string{"first", "second"}, walk(t, s.Anon, "Post", post, "comments(%s)", "body", 1))
		require.Equal(t, []string{"to bob", "to carol", "x"}, walk(t, s.Anon, "Comment", first, "replies(%s)", "body", 2))
		require.Empty(t, s.Audit(false))
	})
}

func TestADeletedCommentStaysOnlyForItsReplies(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		post := alice.Post("x")
		top := bob.Comment(post, "top")
		reply := alice.Comment(top, "reply")
		alice.Do("like", top)
		const left = "deletedId comment { body isDeleted author { id } } parent { id } post { commentCount }"
		for range 2 {
			is(t, `{"deletedId": null, "comment": {"body": "", "isDeleted": true, "author": null}, "parent": null, "post": {"commentCount": 1}, "userErrors": []}`,
				bob.OK("deleteComment", V{"id": top}, left))
		}
		require.Equal(t, []string{"reply"}, texts(s.Anon.Node(post, "Post", "comments { nodes { replies { nodes { body } } } }").Get("comments.nodes.0.replies.nodes.#.body")))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("like", V{"id": top}))
		require.Equal(t, "NOT_FOUND subjectId", alice.Refusal("createComment", V{"subjectId": top, "body": "x"}))
		is(t, `{"likesReceived": 0}`, s.Anon.Node(bob.ID, "User", "likesReceived"))

		is(t, `{"deletedId": "`+reply+`", "comment": null, "parent": null, "post": {"commentCount": 0}, "userErrors": []}`, alice.OK("deleteComment", V{"id": reply}, left))
		is(t, `{"commentCount": 0, "comments": {"nodes": []}}`, s.Anon.Node(post, "Post", thread))
		is(t, `null`, s.Anon.Node(top, "Comment", "id"))
		require.Zero(t, s.Count(`SELECT count(*) FROM comments WHERE body <> ''`))
		require.Empty(t, s.Audit(false))
	})
}

func TestACommentRemovedByAModeratorAndThenByItsAuthorLowersTheCountOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, moderator := s.User("alice"), s.User("bob"), s.User("mod").Promote("MODERATOR")
		post := alice.Post("x")
		alice.Comment(post, "stays")
		rude, raced := bob.Comment(post, "rude"), bob.Comment(post, "raced")
		require.Equal(t, "NOT_ALLOWED id", alice.Refusal("deleteComment", V{"id": rude}))
		moderator.Do("deleteComment", rude)
		is(t, `{"commentCount": 2}`, bob.OK("deleteComment", V{"id": rude}, "post { commentCount }").Get("post"))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("deleteComment", V{"id": rude}))
		testenv.Parallel(8, 8, func(i int) { []*Client{bob, moderator}[i%2].Do("deleteComment", raced) })
		is(t, `{"commentCount": 1}`, s.Anon.Node(post, "Post", "commentCount"))
		require.Empty(t, s.Audit(false))
	})
}

func TestCommentsAreCheckedAndSafeToRetry(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		post := alice.Post("x")
		input := V{"subjectId": post, "body": "once", "idempotencyKey": "k"}
		for want, refused := range map[string][]V{
			"INVALID body":        {with(input, "body", "\u3164 "), with(input, "body", "a\x00"), with(input, "body", strings.Repeat("x", 5001))},
			"NOT_FOUND subjectId": {with(input, "subjectId", alice.ID), with(input, "subjectId", "nonsense")},
		} {
			for _, input := range refused {
				require.Equal(t, want, alice.Refusal("createComment", input))
			}
		}
		ids := make([]string, 4)
		testenv.Parallel(4, 4, func(i int) { ids[i] = alice.OK("createComment", input, "comment { id }").Get("comment.id").Str })
		require.Equal(t, []string{ids[0], ids[0], ids[0], ids[0]}, ids)
		is(t, `{"commentCount": 1}`, s.Anon.Node(post, "Post", "commentCount"))
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", alice.Refusal("createComment", with(input, "body", "twice")))
		alice.Do("deleteComment", ids[0])
		require.Equal(t, "NOT_FOUND idempotencyKey", alice.Refusal("createComment", input))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("deleteComment", V{"id": post}))
	})
}

func TestCommentsAreLikedWithLiveCounts(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		post := alice.Post("x")
		comment := bob.Comment(post, "x")
		events := alice.OverSocket(`subscription ($ids: [ID!]!) { likeCountChanged(ids: $ids) { __typename likeCount isLiked } }`, V{"ids": []string{comment}})
		is(t, `{"__typename": "Comment", "likeCount": 0, "isLiked": false}`, events.Next())
		is(t, `{"__typename": "Comment", "likeCount": 1, "likeVersion": 1, "isLiked": true}`,
			alice.OK("like", V{"id": comment}, "likeable { __typename likeCount likeVersion isLiked }").Get("likeable"))
		is(t, `{"__typename": "Comment", "likeCount": 1, "isLiked": true}`, events.Next())
		is(t, `{"likers": {"nodes": [{"username": "alice"}]}, "author": {"likesReceived": 1}}`,
			s.Anon.Node(comment, "Comment", "likers { nodes { username } } author { likesReceived }"))
		is(t, `{"likedPosts": {"nodes": []}}`, alice.Viewer("likedPosts { nodes { id } }"))
		require.Equal(t, []string{post}, walk(t, s.Anon, "", "", "posts(order: MOST_LIKED, %s)", "id", 5))
	})
}

func TestADeletedPostTakesItsCommentsBookmarksAndFollowersAlong(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		post := alice.Post("x")
		comment := bob.Comment(post, "x")
		alice.Do("like", comment)
		alice.Comment(comment, "y")
		bob.Do("bookmark", post)
		bob.Do("follow", post)
		s.AwaitJobs()

		alice.Do("deletePost", post)
		is(t, `null`, bob.Node(comment, "Comment", "id"))
		is(t, `{"bookmarks": {"nodes": []}}`, bob.Viewer("bookmarks { nodes { id } }"))
		require.Equal(t, "NOT_FOUND subjectId", bob.Refusal("createComment", V{"subjectId": comment, "body": "x"}))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("bookmark", V{"id": post}))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("follow", V{"id": post}))
		bob.Do("deleteComment", comment)
		s.AwaitJobs()
		require.Zero(t, s.Count(`SELECT (SELECT count(*) FROM comments WHERE body <> '') + (SELECT count(*) FROM likes) + (SELECT count(*) FROM bookmarks)
			+ (SELECT count(*) FROM post_follows) + (SELECT count(*) FROM notifications) + (SELECT sum(count) FROM likes_received)`))
		require.Empty(t, s.Audit(false))
	})
}

func TestCommentsThatComeAndGoAtOnceAreAllCounted(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	users, other := s.Users("u", 8), s.AddNode()
	post := users[0].Post("x")
	top := users[0].Comment(post, "top")
	testenv.Parallel(80, 8, func(i int) {
		u := users[i%8].On([]*testenv.Endpoint{s.Endpoint, other.Endpoint}[i/8%2])
		made := u.Comment([]string{post, top}[i%2], fmt.Sprint(i))
		if u.Do("like", made); i%4 < 2 {
			u.Do("deleteComment", made)
		}
	})
	is(t, `{"replyCount": 20, "post": {"commentCount": 41}}`, s.Anon.Node(top, "Comment", "replyCount post { commentCount }"))
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
}
