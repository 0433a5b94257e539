package httpapi_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMetricsNeedTheAdminTokenAndTakeNoLabelFromACaller(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	post := alice.Post("x")
	alice.Do("like", post)
	alice.Node(post, "Post", "isLiked")
	alice.Try(`query Invented { invented: serverTime }`, nil)
	alice.Try(`{ invented }`, nil)
	alice.Connect()
	require.Equal(t, []int{401, 401}, []int{s.Anon.Status("/metrics"), alice.Status("/metrics")})

	_, metrics := s.Admin.HTTP(http.MethodGet, "/metrics", nil)
	for _, line := range []string{
		`renao_operation_seconds_count\{code="OK",field="serverTime"\} [1-9]`, `renao_refused_operations_total\{code="GRAPHQL_VALIDATION_FAILED"\} [1-9]`,
		`renao_batch_size_count\{kind="likers"\} [1-9]`, `renao_mirror_reads_total\{kind="likers",source="redis"\} [1-9]`,
		`renao_mirror_reads_total\{kind="likers",source="sql"\} [1-9]`, `renao_streams [1-9]`, `renao_redis_up 1`,
		`renao_job_lag_seconds\{queue="default"\} \d`, `renao_tasks_waiting\{consumer="hot"\} \d`,
	} {
		require.Regexp(t, line, string(metrics))
	}
	require.NotRegexp(t, `(?i)invented`, string(metrics))
}

func TestEachMutationIsLoggedWithItsCallerAndRequestID(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	require.Regexp(t, `msg=mutation requestId=\S+ fields=issueSession caller=admin-token code=OK ms=\S+\n`, s.Log.Take())
	for given, want := range map[string]string{"from-the-proxy.1": `from-the-proxy\.1`, `a="b c"`: `[A-Z2-7]{10}-\w+`} {
		response, _ := alice.HTTP(http.MethodPost, "/graphql", []byte(`{"query": "mutation { secret: createPost(input: {body: \"secret\"}) { __typename } setRole(input: {userId: \"\", role: ADMIN}) { __typename } }"}`),
			"Content-Type", "application/json", "X-Request-Id", given)
		id, log := response.Header.Get("X-Request-Id"), s.Log.Take()
		require.Regexp(t, "^"+want+"$", id)
		require.Contains(t, log, "requestId="+id+" fields=createPost,setRole caller="+alice.ID+" code=FORBIDDEN")
		require.NotContains(t, log, "secret")
	}
	alice.Viewer("id")
	require.NotContains(t, s.Log.String(), "mutation")
}
