package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestWhatModeratorsDoTakesEffectAndIsLoggedOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		admin, moderator, alice := s.User("admin").Promote("ADMIN"), s.User("mod"), s.User("alice")
		one, two := alice.Post("one"), alice.Post("two")
		comment := alice.Comment(one, "x")
		for range 2 {
			is(t, `{"role": "MODERATOR"}`, admin.OK("setRole", V{"userId": moderator.ID, "role": "MODERATOR"}, "user { role }").Get("user"))
			moderator.Do("pinPost", two)
			moderator.Do("pinPost", one)
			is(t, `{"isPinned": true, "isFeatured": true}`, moderator.OK("featurePost", V{"id": two}, "post { isPinned isFeatured }").Get("post"))
			moderator.Do("deleteComment", comment)
		}
		require.Equal(t, []string{"one", "two"}, walk(t, s.Anon, "", "", "pinnedPosts(%s)", "body", 1))
		require.Equal(t, []string{"two"}, walk(t, s.Anon, "", "", "featuredPosts(%s)", "body", 1))
		is(t, `{"isPinned": false}`, moderator.OK("unpinPost", V{"id": one}, "post { isPinned }").Get("post"))
		moderator.Do("unfeaturePost", one)
		s.Admin.Do("deletePost", two)
		moderator.Do("deletePost", moderator.Post("their own"))
		require.Empty(t, walk(t, s.Anon, "", "", "pinnedPosts(%s)", "body", 1))
		require.Equal(t, "NOT_FOUND id", moderator.Refusal("pinPost", V{"id": two}))

		log := moderator.Get(`{ moderationLog { nodes { action actor { username } user { username } subjectId subject { id } detail } } }`, nil)
		is(t, `[["REMOVE_POST", "alice", "`+two+`", ""], ["UNPIN_POST", "mod", "alice", "`+one+`", "`+one+`", ""], ["REMOVE_COMMENT", "mod", "alice", "`+comment+`", ""],
			["FEATURE_POST", "mod", "alice", "`+two+`", ""], ["PIN_POST", "mod", "alice", "`+one+`", "`+one+`", ""], ["PIN_POST", "mod", "alice", "`+two+`", ""],
			["SET_ROLE", "admin", "mod", null, "MODERATOR"], ["SET_ROLE", "admin", null, "ADMIN"]]`,
			log.Get("moderationLog.nodes.#.[action,actor.username,user.username,subjectId,subject.id,detail]"))
		require.Len(t, walk(t, moderator, "", "", "moderationLog(%s)", "id", 3), 8)

		admin.OK("setRole", V{"userId": moderator.ID, "role": "MEMBER"}, "")
		require.Equal(t, "FORBIDDEN", moderator.Try(`{ moderationLog { nodes { id } } }`, nil).Code())
		require.Equal(t, "NOT_ALLOWED id", moderator.Refusal("deletePost", V{"id": one}))
		require.Equal(t, "NOT_FOUND userId", admin.Refusal("setRole", V{"userId": one, "role": "ADMIN"}))
	})
}

func TestASuspensionEndsEverySessionAndRefusesNewOnes(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		moderator, other := s.User("mod").Promote("MODERATOR"), s.AddNode()
		login := V{"username": "alice", "password": "long enough"}
		registered := s.Anon.OK("register", login, "token user { id }")
		id := registered.Get("user.id").Str
		sessions := []*Client{s.WithToken(registered.Get("token").Str), other.WithToken(s.Anon.OK("login", login, "token").Get("token").Str)}
		post, socket := sessions[1].Post("stays"), sessions[1].Connect()

		is(t, `{"isSuspended": true}`, moderator.OK("suspendUser", V{"userId": id, "reason": "spam"}, "user { isSuspended }").Get("user"))
		for _, session := range sessions {
			require.Equal(t, "UNAUTHENTICATED", session.Try(`{ viewer { id } }`, nil).Code())
		}
		require.Equal(t, 4403, socket.CloseCode())
		require.Equal(t, "NOT_ALLOWED", s.Anon.Refusal("login", login))
		require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", with(login, "password", "a wrong one")))
		is(t, `{"body": "stays"}`, s.Anon.Node(post, "Post", "body"))

		moderator.OK("unsuspendUser", V{"userId": id}, "")
		s.Anon.OK("login", login, "")
		require.Equal(t, "UNAUTHENTICATED", sessions[0].Try(`{ viewer { id } }`, nil).Code())
		is(t, `[{"action": "UNSUSPEND_USER", "detail": ""}, {"action": "SUSPEND_USER", "detail": "spam"}]`,
			moderator.Get(`{ moderationLog(first: 2) { nodes { action detail } } }`, nil).Get("moderationLog.nodes"))
	})
}

func TestOnlyAHigherRoleSuspends(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	admin, moderator, peer := s.User("admin").Promote("ADMIN"), s.User("mod").Promote("MODERATOR"), s.User("peer").Promote("MODERATOR")
	for _, pair := range [][2]*Client{{moderator, peer}, {moderator, admin}, {moderator, moderator}, {admin, admin}} {
		require.Equal(t, "NOT_ALLOWED userId", pair[0].Refusal("suspendUser", V{"userId": pair[1].ID}))
	}
	admin.OK("suspendUser", V{"userId": peer.ID}, "")
	require.Equal(t, "NOT_ALLOWED userId", moderator.Refusal("unsuspendUser", V{"userId": peer.ID}))
	require.Equal(t, "NOT_ALLOWED", s.Admin.Refusal("issueSession", V{"externalId": "peer"}))
	s.Admin.OK("suspendUser", V{"userId": admin.ID}, "")
}
