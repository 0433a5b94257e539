package redis_test

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

// story has alice change her name and like her post, once all that shows either is in Redis.
type story struct {
	*testenv.Site
	alice *testenv.Client
	post  string
}

const (
	before = `{"likeCount":0,"isLiked":false,"author":{"displayName":"alice"}}`
	after  = `{"likeCount":1,"isLiked":true,"author":{"displayName":"Al"}}`
)

func begin(t *testing.T) story {
	s := story{Site: testenv.NewSite(t, testenv.Warm)}
	s.alice = s.User("alice")
	s.post = s.alice.Post("x")
	require.Equal(t, before, s.read(s.Node))
	return s
}

func (s story) read(n *testenv.Node) string {
	return s.alice.On(n.Endpoint).Node(s.post, "Post", "likeCount isLiked author { displayName }").Raw
}

func (s story) write() {
	s.alice.Do("like", s.post)
	s.alice.OK("updateProfile", testenv.V{"displayName": "Al"}, "")
}

func (s story) awaitRedis(t *testing.T, up bool) {
	testenv.Await(t, "the breaker", func() bool { return s.App.Redis.Up() == up })
}

func TestRedisBackFromAnOlderSnapshotIsNotBelieved(t *testing.T) {
	t.Parallel()
	s := begin(t)
	require.NoError(t, s.RawRedis.Save(t.Context()).Err())
	s.write()
	s.AwaitJobs()

	s.RawRedis.ShutdownNoSave(t.Context()) // its supervisor starts it again
	testenv.Await(t, "the snapshot", func() bool { return s.RawRedis.DBSize(t.Context()).Val() > 0 })
	require.Equal(t, after, s.read(s.Node))
	s.awaitRedis(t, true)
	require.Equal(t, after, s.read(s.Node))
	require.Equal(t, after, s.read(s.AddNode()))
}

func TestWhatWasWrittenWhileRedisWasFrozenIsSeenAfterwards(t *testing.T) {
	t.Parallel()
	s := begin(t)
	require.NoError(t, s.RawRedis.Do(t.Context(), "client", "pause", 2500, "all").Err())
	s.awaitRedis(t, false)
	_, trips := s.Trips.During(s.write)
	require.Zero(t, trips, "no request waits for a Redis that is known to be away")
	s.awaitRedis(t, true)
	require.Equal(t, after, s.read(s.Node))
	require.Equal(t, after, s.read(s.AddNode()))
}

func TestAFullRedisHidesNoWrite(t *testing.T) {
	t.Parallel()
	s := begin(t)
	require.NoError(t, s.RawRedis.ConfigSet(t.Context(), "maxmemory", "1").Err())
	s.write()
	require.Equal(t, after, s.read(s.AddNode()))
}

func TestFlushedScriptsAreLoadedAgain(t *testing.T) {
	t.Parallel()
	s := begin(t)
	require.NoError(t, s.RawRedis.ScriptFlush(t.Context()).Err())
	s.write()
	require.Equal(t, after, s.read(s.Node))
	testenv.Await(t, "reads to come from Redis again", func() bool {
		sql, _ := s.Trips.During(func() { require.Equal(t, after, s.read(s.Node)) })
		return len(sql) == 0
	})
}

func TestANodeWithoutRedisMakesTheOthersStopBelievingIt(t *testing.T) {
	t.Parallel()
	s := begin(t)
	connected := s.RedisURL
	s.Stop() // so that only the node without Redis can run the jobs
	s.RedisURL = "unix://" + t.TempDir() + "/absent"
	s.alice = s.alice.On(s.AddNode().Endpoint)
	s.write()
	s.AwaitJobs()
	s.RedisURL = connected
	require.Equal(t, after, s.read(s.AddNode()))
}

func TestANodeWithoutRedisCostsTheOthersOnlyWhatItWrites(t *testing.T) {
	t.Parallel()
	s := begin(t)
	reader := s.User("reader")
	reader.Do("follow", s.alice.ID)
	s.AwaitJobs()
	require.Len(t, reader.Viewer("feed { nodes { id } }").Get("feed.nodes").Array(), 1)
	epoch := s.Count(`SELECT cache_epoch FROM installation`)

	s.RedisURL = "unix://" + t.TempDir() + "/absent"
	cut := s
	cut.alice = s.alice.On(s.AddNode().Endpoint)
	posts := 1
	for began := time.Now(); time.Since(began) < 5*time.Second; posts++ { // longer than stale keys may wait
		cut.alice.Do("unlike", s.post)
		cut.write()
		cut.alice.Post("x")
		time.Sleep(100 * time.Millisecond)
	}
	s.AwaitJobs()
	testenv.Await(t, "the other node to catch up", func() bool {
		feed := reader.Try(`{ viewer { feed(first: 100) { nodes { id } } } }`, nil).Get("data.viewer.feed.nodes")
		post := s.alice.Try(`query ($id: ID!) { post(id: $id) { likeCount isLiked author { displayName } } }`, V{"id": s.post})
		return len(feed.Array()) == posts && post.Get("data.post").Raw == after && s.Count(`SELECT count(*) FROM stale_keys`) == 0
	})
	require.Equal(t, epoch, s.Count(`SELECT cache_epoch FROM installation`))
	require.Empty(t, s.Audit(false))
}

func TestWhenNoNodeHasRedisStaleKeysDoNotPileUp(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	epoch := s.Count(`SELECT cache_epoch FROM installation`)
	alice := s.User("alice")
	alice.Do("like", alice.Post("x"))
	s.AwaitJobs()
	testenv.Await(t, "a new epoch in their place", func() bool {
		return s.Count(`SELECT cache_epoch FROM installation`) > epoch && s.Count(`SELECT count(*) FROM stale_keys`) == 0
	})
}

func TestARedisUserWithoutChannelsStopsTheStart(t *testing.T) {
	t.Parallel()
	server, admin := testenv.Redis(t, t.TempDir())
	address, err := url.Parse(server.URL)
	require.NoError(t, err)
	address.User = url.UserPassword("renao", "private")
	options := app.Options{DatabaseURL: testenv.Database(t), RedisURL: address.String(), Log: slog.New(slog.DiscardHandler)}
	open := func(rules ...string) error {
		require.NoError(t, admin.ACLSetUser(t.Context(), "renao", append([]string{"reset", "on", ">private", "~*", "+@all"}, rules...)...).Err())
		node, err := app.Open(t.Context(), options)
		if err == nil {
			require.True(t, node.Redis.Up())
			node.Close()
		}
		return err
	}
	require.ErrorContains(t, open(), "&* +@pubsub")
	require.ErrorContains(t, open("&*", "-subscribe"), "&* +@pubsub")
	require.NoError(t, open("&*"))
}

func TestTwoInstallationsShareARedis(t *testing.T) {
	t.Parallel()
	s := begin(t)
	s.write()
	require.Equal(t, after, s.read(s.Node))

	s.DatabaseURL = testenv.EmptyDatabase(t)
	other := s.AddNode()
	s.alice = other.User("alice")
	s.post = s.alice.Post("x")
	require.Equal(t, before, s.read(other))
}

func TestANodeStopsBelievingARedisThatAnotherDoesNotShare(t *testing.T) {
	t.Parallel()
	s := begin(t)
	stray, _ := testenv.Redis(t, t.TempDir())
	s.RedisURL = stray.URL
	s.alice = s.alice.On(s.AddNode().Endpoint)
	s.awaitRedis(t, false)
	s.write()
	require.Equal(t, `{"likeCount":1,"isLiked":true}`, s.alice.On(s.Endpoint).Node(s.post, "Post", "likeCount isLiked").Raw)
	testenv.Await(t, "the warning", func() bool { return strings.Contains(s.Log.String(), "the same REDIS_URL") })
}

func TestPostsFromBeforeDuringAndAfterAnOutageAreInTheFeedOnceEach(t *testing.T) {
	t.Parallel()
	for name, outage := range map[string]func(t *testing.T, s story) (end func()){
		"frozen": func(t *testing.T, s story) func() {
			require.NoError(t, s.RawRedis.Do(t.Context(), "client", "pause", 2000, "all").Err())
			s.awaitRedis(t, false)
			return func() {}
		},
		"full": func(t *testing.T, s story) func() {
			require.NoError(t, s.RawRedis.ConfigSet(t.Context(), "maxmemory", "1").Err())
			return func() {
				s.AwaitJobs()
				require.NoError(t, s.RawRedis.ConfigSet(t.Context(), "maxmemory", "0").Err())
			}
		},
		"back from a snapshot": func(t *testing.T, s story) func() {
			require.NoError(t, s.RawRedis.Save(t.Context()).Err())
			return func() {
				s.AwaitJobs()
				s.RawRedis.ShutdownNoSave(t.Context())
				testenv.Await(t, "the snapshot", func() bool { return s.RawRedis.DBSize(t.Context()).Val() > 0 })
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := story{Site: testenv.NewSite(t, testenv.Warm)}
			author, reader := s.User("author"), s.User("reader")
			reader.Do("follow", author.ID)
			want := []any{}
			postFive := func() {
				for range 5 {
					want = append([]any{author.Post("x")}, want...)
				}
			}
			check := func() {
				s.AwaitJobs()
				for _, c := range []*testenv.Client{reader, author} {
					require.Equal(t, want, c.Viewer("feed { nodes { id } }").Get("feed.nodes.#.id").Value())
				}
			}
			postFive()
			check()
			end := outage(t, s)
			postFive()
			end()
			s.awaitRedis(t, true)
			postFive()
			check()
			require.Len(t, want, 15)
		})
	}
}
