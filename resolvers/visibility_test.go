package resolvers_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

func forFollowers(c *Client, body string) string {
	return c.OK("createPost", V{"body": body, "visibility": "FOLLOWERS"}, "post { id }").Get("post.id").Str
}

func TestLosingAccessHoldsFromTheNextRequestOnEveryNode(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	other := s.AddNode()
	for name, hide := range map[string]func(author, reader *Client, post string){
		"visibility": func(author, _ *Client, post string) {
			author.OK("updatePost", V{"id": post, "visibility": "FOLLOWERS"}, "")
		},
		"privacy":  func(author, _ *Client, _ string) { author.OK("updateProfile", V{"isPrivate": true}, "") },
		"removal":  func(author, reader *Client, _ string) { author.Do("removeFollower", reader.ID) },
		"demotion": func(_, reader *Client, _ string) { reader.Promote("MEMBER") },
	} {
		author, reader := s.User("author-"+name), s.User("reader-"+name)
		post, public := author.Post("x"), reader.Post("x")
		switch name {
		case "removal":
			post = forFollowers(author, "x")
			reader.Do("follow", author.ID)
		case "demotion":
			post = forFollowers(author, "x")
			reader.Promote("MODERATOR")
		}
		there := reader.On(other.Endpoint)
		sees := func() bool {
			return there.Try(`query ($id: ID!) { post(id: $id) { id } }`, V{"id": post}).Get("data.post.id").Exists()
		}
		watching := there.OverSocket(watchLikesOf, V{"ids": []string{post, public}})
		require.ElementsMatch(t, []string{post, public}, []string{watching.Next().Get("id").Str, watching.Next().Get("id").Str})
		require.True(t, sees(), name)

		// The other node's copies stay as fresh as they can be.
		var reading sync.WaitGroup
		var done atomic.Bool
		reading.Go(func() {
			for !done.Load() {
				sees()
				time.Sleep(20 * time.Millisecond)
			}
		})
		hide(author, reader, post)
		require.False(t, sees(), name)
		done.Store(true)
		reading.Wait()
		author.Do("like", post)
		author.Do("like", public)
		require.Equal(t, public, watching.Next().Get("id").Str, name)
		is(t, `{"editedAt": null}`, author.Node(post, "Post", "editedAt"))
	}
}

func TestAPrivateUserAnswersRequestsToFollow(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		mei, fans := s.User("mei"), s.Users("fan", 5)
		mei.OK("updateProfile", V{"isPrivate": true}, "")
		for _, fan := range slices.Concat(fans, fans[:1]) {
			is(t, `{"isRequested": true, "isFollowing": false, "followerCount": 0}`,
				fan.OK("follow", V{"id": mei.ID}, "followable { ... on User { isRequested isFollowing followerCount } }").Get("followable"))
		}
		require.Equal(t, []string{"fan4", "fan3", "fan2", "fan1", "fan0"}, walk(t, mei, "Viewer", "", "followRequests(%s)", "username", 2))
		for range 2 {
			is(t, `{"isFollower": true}`, mei.OK("approveFollower", V{"id": fans[0].ID}, "user { isFollower }").Get("user"))
			mei.Do("removeFollower", fans[1].ID)
		}
		fans[2].Do("unfollow", mei.ID)
		require.Equal(t, "NOT_FOUND id", mei.Refusal("approveFollower", V{"id": fans[2].ID}))
		fans[3].OK("deleteAccount", V{}, "")
		s.AwaitJobs()
		told := func(c *Client, kind string) gjson.Result {
			return c.Viewer(`notifications(kind: ` + kind + `) { nodes { actors { username } } }`).Get("notifications.nodes.#.actors.#.username")
		}
		is(t, `[["fan4"]]`, told(mei, "FOLLOW_REQUESTED"))
		is(t, `[["mei"]]`, told(fans[0], "FOLLOW_APPROVED"))
		is(t, `[]`, told(fans[1], "FOLLOW_APPROVED"))

		const relationships = `query ($id: ID!, $others: [ID!]!) { relationships(userId: $id, otherIds: $others) { isFollower } }`
		asked := V{"id": mei.ID, "others": []string{fans[0].ID, fans[1].ID}}
		is(t, `{"relationships": [null, {"isFollower": false}]}`, fans[1].Get(relationships, asked))
		is(t, `{"relationships": [{"isFollower": true}, {"isFollower": false}]}`, fans[0].Get(relationships, asked))

		fans[0].Do("unfollow", mei.ID)
		mei.OK("updateProfile", V{"isPrivate": false}, "")
		s.AwaitJobs()
		require.Equal(t, []string{"fan4"}, walk(t, s.Anon, "User", mei.ID, "followers(%s)", "username", 2))
		is(t, `[]`, told(fans[0], "FOLLOW_APPROVED"))
		require.Zero(t, s.Count(`SELECT count(*) FROM follow_requests`))
		require.Empty(t, s.Audit(false))
	})
}

func TestAMutedUserLeavesNotificationsAndIsNotTold(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mei, bore, gone := s.User("mei"), s.User("bore"), s.User("gone")
	post := mei.Post("x")
	bore.Do("like", post)
	s.AwaitJobs()
	for _, id := range []string{bore.ID, gone.ID, bore.ID} {
		is(t, `{"isMuted": true}`, mei.OK("mute", V{"id": id}, "user { isMuted }").Get("user"))
	}
	gone.Do("mute", mei.ID)
	bore.Comment(post, "still here")
	bore.Do("follow", mei.ID)
	require.Equal(t, []string{"gone", "bore"}, walk(t, mei, "Viewer", "", "mutedUsers(%s)", "username", 1))
	gone.OK("deleteAccount", V{}, "")
	s.AwaitJobs()
	is(t, `{"unreadNotificationCount": 0}`, mei.Viewer("unreadNotificationCount"))
	is(t, `{"unreadNotificationCount": 0}`, bore.Viewer("unreadNotificationCount"))
	require.Equal(t, []string{"still here"}, walk(t, mei, "Post", post, "comments(%s)", "body", 1))
	require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM mutes`))
	require.Equal(t, "NOT_FOUND id", mei.Refusal("mute", V{"id": gone.ID}))
	require.Empty(t, s.Audit(false))
}

func TestImagesOfHiddenPostsOpenOnlyBySignedURLsThatExpire(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.SetClock("2030-01-01T10:59:00Z")
	mei := s.User("mei")
	uploaded := mei.Upload(800, 800)
	plain := uploaded.Get("url").Str
	require.Equal(t, http.StatusOK, s.Anon.Status(plain))
	post := mei.OK("createPost", V{"body": "", "imageIds": []string{uploaded.Get("id").Str}, "visibility": "FOLLOWERS"}, "post { id }").Get("post.id").Str
	urlOf := func(field string) string {
		return mei.Node(post, "Post", "images { "+field+" }").Get("images.0." + field).Str
	}

	signed, small := urlOf("url"), urlOf("thumbnailUrl")
	response, _ := s.Anon.HTTP(http.MethodGet, signed, nil)
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.Equal(t, "private, max-age=3660", response.Header.Get("Cache-Control"))
	require.Equal(t, http.StatusOK, s.Anon.Status(small))
	_, query, _ := strings.Cut(small, "?")
	for _, url := range []string{plain, uploaded.Get("thumbnailUrl").Str, plain + "?" + query, strings.Replace(signed, "expires=1", "expires=2", 1)} {
		require.Equal(t, http.StatusNotFound, s.Anon.Status(url), url)
	}
	s.SetClock("2030-01-01T12:00:00Z")
	require.Equal(t, http.StatusNotFound, s.Anon.Status(signed))
	require.Equal(t, http.StatusOK, s.Anon.Status(urlOf("url")))

	mei.OK("updatePost", V{"id": post, "visibility": "PUBLIC"}, "")
	require.Equal(t, plain, urlOf("url"))
	require.Equal(t, http.StatusOK, s.Anon.Status(plain))
	mei.OK("updateProfile", V{"isPrivate": true}, "")
	require.Equal(t, http.StatusNotFound, s.Anon.Status(plain))
	require.Equal(t, http.StatusOK, s.Anon.Status(urlOf("url")))
}

func TestASiteForMembersShowsVisitorsOnlyTheWayIn(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--reading=members")
	mei := s.Register("mei", "")
	post := mei.Post("x")
	for name, row := range accessTable {
		root, field, _ := strings.Cut(name, ".")
		if root == "Mutation" || strings.Contains(field, "/") || slices.Contains([]string{"viewer", "site", "serverTime", "currency"}, field) {
			continue
		}
		call := regexp.MustCompile(`\b[A-Z]{4,}\b`).ReplaceAllString(row.call, quote(post))
		require.Equal(t, signIn, s.Anon.OverSocket(strings.ToLower(root)+" { "+field+call+" }", nil).Result().Code(), name)
	}
	is(t, `{"viewer": null}`, s.Anon.Get(`{ viewer { id } }`, nil))
	require.Equal(t, signIn, s.Anon.Try(`{ viewer { id } serverTime: posts { nodes { id } } }`, nil).Code())
	is(t, `{"body": "x"}`, s.SignIn("login", V{"username": "mei", "password": testenv.Password}).Node(post, "Post", "body"))

	avatar := mei.OK("updateProfile", V{"avatarImageId": mei.Upload(8, 8).Get("id").Str}, "user { avatarUrl }").Get("user.avatarUrl").Str
	plain, _, _ := strings.Cut(avatar, "?")
	require.Equal(t, http.StatusOK, s.Anon.Status(avatar))
	require.Equal(t, http.StatusNotFound, s.Anon.Status(plain))
	require.True(t, mei.OK("updateProfile", V{"avatarUrl": avatar}, "user { avatar { id } }").Get("user.avatar.id").Exists())
}

func TestPagingShowsNoTraceOfHiddenPosts(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mei := s.User("mei")
	for i := range 9 {
		if i%3 == 1 {
			mei.Post(fmt.Sprint(i))
		} else {
			forFollowers(mei, "hidden")
		}
	}
	for size := 1; size <= 4; size++ {
		require.Equal(t, []string{"7", "4", "1"}, walk(t, s.Anon, "User", mei.ID, "posts(%s)", "body", size))
	}
	page := s.Anon.Get(`{ posts(first: 3) { edges { cursor } pageInfo { hasNextPage startCursor endCursor } } }`, nil).Get("posts")
	require.Equal(t, page.Get("[!false,edges.0.cursor,edges.2.cursor]").Raw, page.Get("pageInfo.[hasNextPage,startCursor,endCursor]").Raw)
}

func TestHiddenMatchesTakeNoPlaceInASearch(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mei, bo := s.User("mei"), s.User("bo")
	public := bo.Post("lantern")
	testenv.Parallel(450, 8, func(int) { forFollowers(mei, "lantern secret") })
	s.AwaitJobs()
	for _, order := range []string{"BEST", "NEWEST"} {
		const search = `query ($q: String!, $order: SearchOrder!) {
			searchPosts(query: $q, order: $order, first: 1) { nodes { id } pageInfo { hasNextPage } } }`
		for _, c := range []*Client{s.Anon, bo} {
			is(t, `{"nodes": [], "pageInfo": {"hasNextPage": false}}`, c.Get(search, V{"q": "secret", "order": order}).Get("searchPosts"))
			is(t, `{"nodes": [{"id": "`+public+`"}], "pageInfo": {"hasNextPage": false}}`,
				c.Get(search, V{"q": "lantern", "order": order}).Get("searchPosts"))
		}
		is(t, `true`, mei.Get(search, V{"q": "secret", "order": order}).Get("searchPosts.pageInfo.hasNextPage"))
	}
}

func TestNoSharedCacheKeepsAnUnusedUploadOrGetsASuspendedUsersAvatar(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mei := s.User("mei")
	upload := mei.Upload(1, 1)
	url := upload.Get("url").Str
	caching := func() string {
		response, _ := s.Anon.HTTP(http.MethodGet, url, nil)
		return response.Header.Get("Cache-Control")
	}
	require.Equal(t, "private, max-age=3600", caching())
	mei.OK("updateProfile", V{"avatarImageId": upload.Get("id").Str}, "")
	require.Equal(t, "public, max-age=86400, immutable", caching())

	s.Admin.OK("suspendUser", V{"userId": mei.ID}, "")
	require.Equal(t, http.StatusNotFound, s.Anon.Status(url))
	require.Equal(t, http.StatusOK, s.Anon.Status(s.Admin.Node(mei.ID, "User", "avatar { url }").Get("avatar.url").Str))
}
