package events_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/outbox"
)

const secret = "whsec_dGhlIHNlY3JldCBvZiB0aGUgdGVzdHMh"

// backend is an app's server, which verifies each request with the Standard Webhooks library.
type backend struct {
	*httptest.Server
	t *testing.T

	// status, if set, chooses the answer to a request.
	status atomic.Pointer[func(header http.Header, body string) int]

	mu       sync.Mutex
	ids      []string // of all requests
	accepted []gjson.Result
}

func newBackend(t *testing.T) *backend {
	verifier, err := webhooks.NewWebhook(secret)
	require.NoError(t, err)
	b := &backend{t: t}
	b.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		batch := gjson.ParseBytes(body)
		assert.NoError(t, verifier.Verify(body, r.Header))
		assert.Equal(t, "application/cloudevents-batch+json", r.Header.Get("Content-Type"))
		assert.True(t, batch.IsArray())
		assert.LessOrEqual(t, len(batch.Array()), 100)
		assert.LessOrEqual(t, len(body), 64<<10)
		status := http.StatusNoContent
		if choose := b.status.Load(); choose != nil {
			status = (*choose)(w.Header(), string(body))
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		b.ids = append(b.ids, r.Header.Get("Webhook-Id"))
		if status < 300 {
			b.accepted = append(b.accepted, batch.Array()...)
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(b.Close)
	return b
}

func (b *backend) answer(status func(header http.Header, body string) int) { b.status.Store(&status) }

func (b *backend) sink() events.Sink {
	settings, err := check(b.URL+"/hook?key=private", secret)
	require.NoError(b.t, err)
	return events.NewWebhook(settings.EventsWebhook, settings.EventsKey)
}

func check(eventsURL, secret string) (*config.Storage, error) {
	settings := &config.Storage{RedisMode: "single", LogFormat: "text", LogLevel: "info"}
	settings.EventsURL, settings.EventsSecret = eventsURL, secret
	return settings, settings.Check()
}

// site starts an installation whose events go to the backend.
func (b *backend) site() *testenv.Site {
	s := testenv.NewSite(b.t, testenv.Warm)
	s.Stop()
	s.EventsURL = b.URL
	s.OpenSink = func(*url.URL) (events.Sink, error) { return b.sink(), nil }
	s.Node = s.AddNode()
	return s
}

// events returns the accepted ones whose type begins with a prefix.
func (b *backend) events(prefix string) []gjson.Result {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.accepted), func(event gjson.Result) bool {
		return !strings.HasPrefix(event.Get("type").Str, "renao."+prefix)
	})
}

func (b *backend) await(prefix string, n int) []gjson.Result {
	testenv.Await(b.t, prefix, func() bool { return len(b.events(prefix)) >= n })
	return b.events(prefix)
}

func (b *backend) requestIDs() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.ids)
}

func TestEventsCarryTheAppsOwnIDsAndNoText(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	s := b.site()
	alice, bob := s.User("alice"), s.User("bob")
	post := alice.Post("private words")
	s.Exec(`UPDATE posts SET external_id = 'recipe-7'`)
	comment := bob.Comment(post, "private words")
	b.await("notification.", 1)
	alice.Do("like", comment)
	b.await("notification.", 2)
	message, conversation := bob.Message(alice, "private words")
	b.await("message.sent", 1)
	notification := alice.Viewer("notifications { nodes { id } }").Get("notifications.nodes.0.id").Str
	bob.Do("follow", alice.ID)
	b.await("user.followed", 1)
	s.Admin.OK("deleteAccount", V{"userId": bob.ID}, "")
	b.await("user.deleted", 1)

	names := strings.NewReplacer(alice.ID, "ALICE", bob.ID, "BOB", post, "POST", comment, "COMMENT",
		message, "MESSAGE", conversation, "CONVERSATION", notification, "NOTIFICATION")
	version := b.events("notification.created")[0].Get("data.version").Raw
	for name, want := range map[string]string{
		"user.created": `["ALICE", {"version": 1, "subjectExternalId": "alice",
			"userId": "ALICE", "userExternalId": "alice"}]`,
		"user.followed": `["ALICE", {"version": 1, "subjectExternalId": "alice",
			"userId": "BOB", "userExternalId": "bob"}]`,
		"user.deleted": `["BOB", {"version": 2, "subjectExternalId": "bob", "userId": "BOB", "userExternalId": "bob"}]`,
		"post.commented": `["POST", {"version": 1, "subjectExternalId": "recipe-7", "commentId": "COMMENT",
			"userId": "BOB", "userExternalId": "bob", "postId": "POST", "postExternalId": "recipe-7"}]`,
		"comment.liked": `["COMMENT", {"version": 1, "userId": "ALICE", "userExternalId": "alice",
			"postId": "POST", "postExternalId": "recipe-7"}]`,
		"message.sent": `["MESSAGE", {"version": 1, "userId": "BOB", "userExternalId": "bob",
			"recipientId": "ALICE", "recipientExternalId": "alice", "conversationId": "CONVERSATION"}]`,
		"notification.created": `["POST", {"version": ` + version + `, "notificationId": "NOTIFICATION",
			"kind": "COMMENT", "actorCount": 1, "subjectType": "post", "subjectExternalId": "recipe-7",
			"recipientId": "ALICE", "recipientExternalId": "alice", "userId": "BOB", "userExternalId": "bob",
			"commentId": "COMMENT", "postId": "POST", "postExternalId": "recipe-7"}]`,
	} {
		require.JSONEq(t, want, names.Replace(b.events(name)[0].Get("[subject,data]").Raw), name)
	}
	require.NotContains(t, fmt.Sprint(b.events("")), "private words")
}

func TestAMessageThatIsSentAgainHasOneEvent(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	s := b.site()
	alice, bob := s.User("alice"), s.User("bob")
	for range 2 {
		alice.OK("sendMessage", V{"recipientId": bob.ID, "body": "x", "idempotencyKey": "once"}, "")
	}
	alice.Post("x")
	b.await("post.created", 1)
	require.Len(t, b.events("message.sent"), 1)
}

func TestAGrowingNotificationHasOneEventAMinute(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	s := b.site()
	alice, fans := s.User("alice"), s.Users("fan", 5)
	post := alice.Post("x")
	for _, fan := range fans[:4] {
		fan.Do("like", post)
		s.AwaitJobs()
	}
	s.Exec(`UPDATE notifications SET since = since - 60e6, updated_at = updated_at - interval '1 minute'`)
	fans[4].Do("like", post)
	updated := b.await("notification.updated", 1)[0]

	all := b.events("notification.")
	require.Len(t, all, 2)
	require.Equal(t, `["LIKE",1,"fan0"]`, all[0].Get("data.[kind,actorCount,userExternalId]").Raw)
	require.Equal(t, `["LIKE",5,"fan4"]`, updated.Get("data.[kind,actorCount,userExternalId]").Raw)
	require.Equal(t, all[0].Get("data.notificationId").Str, updated.Get("data.notificationId").Str)
	require.Less(t, all[0].Get("data.version").Int(), updated.Get("data.version").Int())
}

func TestAStormWaitsForASlowBackendDelaysNothingAndArrivesInOrderInBoundedBatches(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	resumed := make(chan struct{})
	resume := sync.OnceFunc(func() { close(resumed) })
	defer resume()
	b.answer(func(http.Header, string) int {
		<-resumed
		return http.StatusOK
	})
	s := b.site()
	s.AddNode()
	alice, fans := s.User("alice"), s.Users("fan", 120)
	post := alice.Post("x")
	s.Exec(`UPDATE posts SET external_id = repeat('界', 200)`) // so that 100 events are too large
	testenv.Parallel(len(fans), 16, func(i int) { fans[i].Do("like", post) })
	testenv.Await(t, "the notification", func() bool {
		answer := alice.Try(`{ viewer { notifications { nodes { actorCount } } } }`, nil)
		return answer.Get("data.viewer.notifications.nodes.0.actorCount").Int() == 120
	})

	resume()
	for i, event := range b.await("post.liked", 120) {
		require.EqualValues(t, i+1, event.Get("data.version").Int())
	}
	require.Less(t, len(b.requestIDs()), 12)
}

func TestARefusedEventIsRetriedUnderOneIDWhileTheOthersArrive(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	b.answer(func(_ http.Header, body string) int {
		if strings.Contains(body, `"fan3"`) {
			return http.StatusUnprocessableEntity
		}
		return http.StatusOK
	})
	s := b.site()
	s.Users("fan", 10)
	b.await("user.created", 9)
	testenv.Await(t, "a retry of the one event", func() bool {
		return s.Count(`SELECT count(*) FROM outbox_batches WHERE size = 1 AND failures > 0`) == 1
	})
	require.Contains(t, s.Log.String(), "status 422")
	require.NotContains(t, s.Log.String(), "private")

	b.status.Store(nil)
	require.Equal(t, "fan3", b.await("user.created", 10)[9].Get("data.subjectExternalId").Str)
	ids := b.requestIDs()
	require.Contains(t, ids[:len(ids)-1], ids[len(ids)-1])
}

func TestAnotherSinkGetsWhatTheWebhookHasNotAccepted(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	b.answer(func(http.Header, string) int { return http.StatusInternalServerError })
	s := b.site()
	s.Users("fan", 10)
	testenv.Await(t, "a refusal", func() bool { return s.Count(`SELECT count(*) FROM outbox_batches WHERE failures > 0`) > 0 })
	s.Stop()

	server, sink := testenv.Redis(t, t.TempDir())
	s.EventsURL, s.OpenSink = server.URL, events.OpenStream
	s.Node = s.AddNode()
	testenv.Await(t, "every event", func() bool { return sink.XLen(t.Context(), "renao.events").Val() == 10 })
	require.Zero(t, s.Count(`SELECT count(*) FROM outbox_batches`))
}

func TestTheWebhooksAnswerIsReadForItsStatusAndRetryAfter(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	send := func(status int, header, value string) error {
		b.answer(func(h http.Header, _ string) int {
			h.Set(header, value)
			return status
		})
		return b.sink().Send(t.Context(), []events.Message{{ID: "the-id", JSON: []byte(`{}`)}})
	}
	require.ErrorContains(t, send(307, "Location", "/elsewhere"), "event the-id: the webhook answered with status 307")
	require.Len(t, b.requestIDs(), 1)

	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for value, seconds := range map[string]float64{"120": 120, inAnHour: 3600, "-500": 0, "soon": 0} {
		var asked interface{ RetryAfter() time.Duration }
		require.ErrorAs(t, send(429, "Retry-After", value), &asked)
		require.InDelta(t, seconds, asked.RetryAfter().Seconds(), 60, value)
	}

	b.Close()
	require.Error(t, send(200, "", "")) // which may still find the old connection
	err := send(200, "", "")
	require.ErrorIs(t, err, outbox.ErrLater)
	require.NotContains(t, err.Error(), "private")
}

func TestAWebhookNeedsASecretAndHTTPSUnlessItIsOnLoopback(t *testing.T) {
	for _, good := range []string{" HTTPS://example.com/hook ", "http://localhost:1", "http://127.0.0.1", "http://[::1]"} {
		settings, err := check(good, " "+secret+"\n")
		require.NoError(t, err, good)
		require.NotNil(t, settings.EventsWebhook)
	}
	for _, bad := range []string{"http://example.com/?private", "http://localhost.example.com", "https:///private"} {
		_, err := check(bad, secret)
		require.ErrorContains(t, err, "RENAO_EVENTS_URL must", bad)
		require.NotContains(t, err.Error(), "private")
	}
	for _, bad := range []string{"", "whsec_c2hvcnQ=", "a private phrase, and not base64"} {
		_, err := check("https://example.com", bad)
		require.ErrorContains(t, err, "needs RENAO_EVENTS_SECRET")
		require.NotContains(t, err.Error(), "private")
	}
}

func TestEventsOfAnObjectNameItAndItsEmoji(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	s := b.site()
	upsert := func() string {
		return s.Admin.OK("upsertPost", V{"externalId": "recipe-7"}, "post { id }").Get("post.id").Str
	}
	id, bob := upsert(), s.User("bob")
	bob.OK("react", V{"id": id, "emoji": "❤"}, "")
	bob.OK("unreact", V{"id": id, "emoji": "❤"}, "")
	b.await("post.", 3)
	s.Admin.Do("deletePost", id)
	upsert()
	var got []string
	for _, event := range b.await("post.", 5) {
		got = append(got, event.Get("[type,data.version,data.subjectExternalId,data.userExternalId,data.emoji]").Raw)
	}
	require.Equal(t, []string{
		`["renao.post.created",1,"recipe-7"]`, `["renao.post.reacted",1,"recipe-7","bob","❤️"]`,
		`["renao.post.unreacted",2,"recipe-7","bob","❤️"]`, `["renao.post.deleted",2,"recipe-7"]`, `["renao.post.created",1,"recipe-7"]`,
	}, got)
}

func TestAReportHasOneEventThatNamesNobody(t *testing.T) {
	t.Parallel()
	b := newBackend(t)
	s := b.site()
	post := s.User("spammer").Post("x")
	for _, reader := range s.Users("reader", 2) {
		reader.OK("report", map[string]any{"id": post, "reason": "SPAM", "note": "x"}, "")
	}
	s.Admin.OK("removeContent", map[string]any{"id": post, "reason": "x"}, "")
	told := b.await("notification.created", 1)[0].Get("data")
	require.Equal(t, "CONTENT_REMOVED", told.Get("kind").Str)
	require.False(t, told.Get("userId").Exists())
	created := b.events("report.")
	require.Len(t, created, 1)
	require.JSONEq(t, `{"version": 1}`, created[0].Get("data").Raw)
	require.JSONEq(t, `{"status": "OPEN"}`, s.Admin.Node(created[0].Get("subject").Str, "Report", "status").Raw)
}
