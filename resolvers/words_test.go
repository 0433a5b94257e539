package resolvers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestListedWordsAreMaskedInEveryKindOfText(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(1)
		earlier := alice.Post("赌博")
		s.Admin.OK("addSensitiveWords", V{"words": []string{"ass", "赌博"}}, "")
		const written, shown = "A classic ＡＳＳ, 赌 博 👨‍👩‍👧‍👦", "A classic ***, *** 👨‍👩‍👧‍👦"
		post := alice.Post("x")
		for _, c := range []struct {
			mutation string
			input    V
			fields   string
			texts    int
		}{
			{"createPost", V{"title": written, "body": written}, "post { title body }", 2},
			{"updatePost", V{"id": post, "title": written, "body": written}, "post { title body }", 2},
			{"createComment", V{"subjectId": post, "body": written}, "comment { body }", 1},
			{"sendMessage", V{"recipientId": bob.ID, "body": written}, "message { body }", 1},
			{"updateProfile", V{"displayName": written, "bio": written}, "user { displayName bio }", 2},
			{"sendRedPacket", V{"idempotencyKey": "k", "totalAmount": 1, "shareCount": 1, "greeting": written}, "redPacket { greeting }", 1},
		} {
			require.Equal(t, c.texts, strings.Count(alice.OK(c.mutation, c.input, c.fields).Raw, `"`+shown+`"`), c.mutation)
		}
		is(t, `{"displayName": "`+shown+`"}`, s.Admin.OK("issueSession", V{"externalId": "a", "displayName": written}, "user { displayName }").Get("user"))
		is(t, `{"displayName": "my_***"}`, s.Admin.OK("issueSession", V{"externalId": "b", "username": "my_ass"}, "user { displayName }").Get("user"))
		require.Equal(t, "INVALID username", s.Anon.Refusal("register", V{"username": "爱赌博", "password": "long enough"}))
		is(t, `{"body": "赌博"}`, s.Anon.Node(earlier, "Post", "body"))
	})
}

func TestTheListIsEditedOnOneNodeAndHoldsOnAll(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		moderator := s.User("mod").Promote("MODERATOR")
		elsewhere := moderator.On(s.AddNode().Endpoint)
		edit := func(mutation string, words ...string) int64 {
			return moderator.OK(mutation, V{"words": append([]string{}, words...)}, "wordCount").Get("wordCount").Int()
		}
		await := func(want string) {
			testenv.Await(t, "the other node to write "+want, func() bool {
				return elsewhere.OK("createPost", V{"body": "darn heck"}, "post { body }").Get("post.body").Str == want
			})
		}
		input := V{"body": "darn", "idempotencyKey": "k"}
		before := moderator.OK("createPost", input, "post { id body }")
		require.EqualValues(t, 2, edit("addSensitiveWords", " Darn ", "heck", "ＤＡＲＮ"))
		require.EqualValues(t, 2, edit("addSensitiveWords", "darn"))
		require.EqualValues(t, 2, edit("addSensitiveWords"))
		is(t, before.Raw, moderator.OK("createPost", input, "post { id body }"))
		require.Equal(t, []string{"heck", "Darn"}, texts(moderator.Get(`{ sensitiveWords { edges { node } } }`, nil).Get("sensitiveWords.edges.#.node")))
		await("**** ****")
		require.EqualValues(t, 1, edit("removeSensitiveWords", "DARN", "never listed"))
		await("darn ****")

		for _, wrong := range []string{"", "\u200b", "a\x00", strings.Repeat("x", 65)} {
			require.Equal(t, "INVALID words", moderator.Refusal("addSensitiveWords", V{"words": []string{"fine", wrong}}))
		}
		is(t, `{"sensitiveWords": {"nodes": ["heck"]}, "moderationLog": {"nodes": [
			{"action": "REMOVE_SENSITIVE_WORDS", "detail": "Darn"}, {"action": "ADD_SENSITIVE_WORDS", "detail": "Darn, heck"}]}}`,
			moderator.Get(`{ sensitiveWords { nodes } moderationLog(first: 2) { nodes { action detail } } }`, nil))
		require.Empty(t, s.Audit(false))
	})
}

func TestTheFilterKeepsClausesApartSeesThroughDisguisesAndHasExceptions(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	moderator := s.User("mod").Promote("MODERATOR")
	stored := func(body string) string {
		return moderator.OK("createPost", V{"body": body}, "post { body }").Get("post.body").Str
	}
	moderator.OK("addSensitiveWords", V{"words": []string{"大麻", "赌博", "scam", "ass"}}, "")
	for written, want := range map[string]string{
		"雨很大。麻烦带伞": "雨很大。麻烦带伞", "这下有大麻烦了": "这下有**烦了", "賭博": "**", "sсam": "****", "s.c.a.m": "*******", "s̶c̶a̶m̶": "****", "classic": "classic",
	} {
		require.Equal(t, want, stored(written))
	}
	require.Equal(t, "INVALID username", s.Anon.Refusal("register", V{"username": "s.c.a.m", "password": password}))

	exception := V{"words": []string{"大麻烦"}, "allowed": true}
	require.Equal(t, "FORBIDDEN", s.User("member").Try(testenv.Mutation("addSensitiveWords", ""), V{"input": exception}).Code())
	is(t, `1`, moderator.OK("addSensitiveWords", exception, "wordCount").Get("wordCount"))
	require.Equal(t, "这下有大麻烦了，**", stored("这下有大麻烦了，大麻"))
	is(t, `{"allowed": {"nodes": ["大麻烦"]}, "listed": {"nodes": ["ass"]}, "moderationLog": {"nodes": [{"detail": "allowed: 大麻烦"}]}}`, moderator.Get(`{
		allowed: sensitiveWords(allowed: true) { nodes } listed: sensitiveWords(first: 1) { nodes } moderationLog(first: 1) { nodes { detail } } }`, nil))
	is(t, `4`, moderator.OK("removeSensitiveWords", V{"words": []string{"大麻烦"}}, "wordCount").Get("wordCount"))

	s.Exec(`UPDATE word_list SET allowed_count = 7`)
	require.Equal(t, []string{"sensitive words: list 1"}, s.Audit(true))
	is(t, `0`, moderator.OK("removeSensitiveWords", exception, "wordCount").Get("wordCount"))
	require.Equal(t, "这下有**烦了", stored("这下有大麻烦了"))
}
