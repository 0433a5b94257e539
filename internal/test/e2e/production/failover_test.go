//go:build slow

package production

import (
	"log/slog"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/localdb"
	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/redis"
)

func TestKillingAMasterOfAClusterLosesNothingAndItsStaleReplicaIsNotBelieved(t *testing.T) {
	ctx, database := t.Context(), testenv.Database(t)
	cert, key := testenv.Certificate(t)
	cluster, sql := testenv.StartCluster(t, cert, key), testenv.SQL(t, database)
	c := newCrowd(t, 2, append(testenv.Env(database, cluster.URL), "RENAO_REDIS_MODE=cluster", "SSL_CERT_FILE="+cert)...)

	// Nobody else touches this post, so no later version can show its mirror up.
	fan := c.users[0]
	quiet := fan.Post("quiet")
	var head string
	require.NoError(t, sql.QueryRow(ctx, `SELECT redis_prefix || ':m:likers:{' || id || '}:h' FROM installation, posts WHERE body = 'quiet'`).Scan(&head))
	victim := int(3*cluster.Client.ClusterKeySlot(ctx, head).Val()+2) / 16384
	master, replica := cluster.Servers[victim], cluster.Servers[victim+3]
	isLiked := func(node int) bool {
		return fan.On(c.node(node).Endpoint).Node(quiet, "Post", "isLiked").Get("isLiked").Bool()
	}
	testenv.Await(t, "the mirror to reach the replica", func() bool {
		replies, _ := replica.Pipelined(ctx, func(p goredis.Pipeliner) error {
			p.ReadOnly(ctx)
			p.HGet(ctx, head, "head")
			return nil
		})
		return !isLiked(0) && replies[1].Err() == nil
	})
	require.NoError(t, replica.ConfigSet(ctx, "masterauth", "wrong").Err())
	require.NoError(t, master.ClientKillByFilter(ctx, "TYPE", "replica").Err())
	fan.Do("like", quiet)
	testenv.Await(t, "the like's task", func() bool {
		var waiting bool
		require.NoError(t, sql.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM (SELECT tasks FROM act_tasks UNION ALL SELECT unnest(tasks) FROM outbox) AS waiting
			               WHERE tasks LIKE '%likers 2 %')`).Scan(&waiting))
		return !waiting
	})

	cluster.Kill(victim)
	c.advance()
	testenv.Await(t, "both nodes to use the replica", func() bool {
		require.True(t, isLiked(0) && isLiked(1))
		for i := range c.nodes {
			if _, metrics := c.node(i).Admin.HTTP("GET", "/metrics", nil); !strings.Contains(string(metrics), "renao_redis_up 1") {
				return false
			}
		}
		return strings.HasPrefix(strings.SplitN(replica.HGet(ctx, head, "head").Val()+":", ":", 2)[1], "1:1:")
	})
	c.advance()
	require.True(t, isLiked(0) && isLiked(1))
	c.verify()
}

func startPostgres(t *testing.T, dir string) *localdb.Server {
	server, err := localdb.StartPostgres(t.Context(), dir, localdb.Options{Log: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Stop() }) // it may have been killed
	return server
}

func TestNoEventGoesOutBeforeTheSynchronousStandbyHasItsCommit(t *testing.T) {
	ctx, primary := t.Context(), startPostgres(t, t.TempDir())
	server, sink := testenv.Redis(t, t.TempDir())
	s := testenv.SiteOn(t, primary.URL, testenv.Warm)
	s.Stop()
	s.EventsURL = server.URL
	s.Node = s.AddNode()
	s.AwaitJobs()
	standbys := func(names string) {
		s.Exec(`ALTER SYSTEM SET synchronous_standby_names = '` + names + `'`)
		s.Exec(`SELECT pg_reload_conf()`)
	}
	standbys("absent")
	defer standbys("")
	time.Sleep(time.Second) // for every process to hear of it

	// As after a wait for the standby that was cut short: the commit is visible here and nowhere else.
	s.Exec(`SET LOCAL synchronous_commit = local;
		INSERT INTO act_tasks VALUES ('events', nextval('act_task_ids'), '[{"y": "post.liked", "k": 3, "s": 1, "v": 1, "t": 1}]', 1)`)
	testenv.Await(t, "the consumer to wait for the standby", func() bool {
		return s.Count(`SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query LIKE '%synchronous_standby_names%'`) > 0
	})
	require.Zero(t, sink.XLen(ctx, "renao.events").Val())
	standbys("")
	testenv.Await(t, "the event", func() bool { return sink.XLen(ctx, "renao.events").Val() > 0 })
}

func TestPromotingTheSynchronousStandbyLosesNoAcknowledgedWrite(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	require.NoError(t, startPostgres(t, dir+"/primary").Stop())
	require.NoError(t, exec.Command("cp", "-a", dir+"/primary", dir+"/standby").Run())
	primary := startPostgres(t, dir+"/primary")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "standby/postgres/standby.signal"), nil, 0o644))
	require.NoError(t, exec.Command("chown", "--reference", dir+"/standby/postgres", dir+"/standby/postgres/standby.signal").Run())
	standby := startPostgres(t, dir+"/standby")
	run := func(server *localdb.Server, statements ...string) {
		for _, statement := range statements {
			_, err := testenv.SQL(t, server.URL).Exec(ctx, statement)
			require.NoError(t, err)
		}
	}
	run(standby, `ALTER SYSTEM SET primary_conninfo = '`+primary.URL+`'`, `SELECT pg_reload_conf()`)
	run(primary, `ALTER SYSTEM SET synchronous_standby_names = '*'`, `SELECT pg_reload_conf()`)
	watcher := testenv.SQL(t, primary.URL)
	testenv.Await(t, "the standby", func() bool {
		return watcher.QueryRow(ctx, `SELECT FROM pg_stat_replication WHERE sync_state = 'sync'`).Scan() == nil
	})

	both, _ := url.Parse(standby.URL) // first, so that the nodes have to pass it by
	other, _ := url.Parse(primary.URL)
	both.Host += "," + other.Host
	cache, _ := testenv.Redis(t, t.TempDir())
	c := newCrowd(t, 2, testenv.Env(both.String(), cache.URL)...)

	process, err := os.FindProcess(primary.PID())
	require.NoError(t, err)
	require.NoError(t, process.Kill())
	_ = primary.Stop() // before it is started again
	run(standby, `SELECT pg_promote()`)
	c.advance()
	c.verify()
}

func TestARestoreIsNoticedWhileRedisHoldsNewerData(t *testing.T) {
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	post := alice.Post("before")
	alice.Fund(5)
	s.AwaitJobs()
	backup := filepath.Join(t.TempDir(), "renao.dump")
	output, err := exec.Command("pg_dump", "--format=custom", "--file="+backup, s.DatabaseURL).CombinedOutput()
	require.NoError(t, err, string(output))

	const fields = `body likeCount isLiked`
	alice.Do("like", post)
	alice.OK("updatePost", V{"id": post, "body": "after"}, "")
	later := s.User("later")
	s.AwaitJobs()
	time.Sleep(2 * redis.CheckInterval) // past what the node holds in its process
	require.JSONEq(t, `{"body": "after", "likeCount": 1, "isLiked": true}`, alice.Node(post, "Post", fields).Raw)
	require.True(t, later.SignedIn())
	s.Stop()

	restored := testenv.EmptyDatabase(t)
	output, err = exec.Command("pg_restore", "--single-transaction", "--no-owner", "--dbname="+restored, backup).CombinedOutput()
	require.NoError(t, err, string(output))
	s.DatabaseURL, s.SQL = restored, testenv.SQL(t, restored)
	s.Node = s.AddNode()
	alice = alice.On(s.Endpoint)
	require.JSONEq(t, `{"body": "before", "likeCount": 0, "isLiked": false}`, alice.Node(post, "Post", fields).Raw)
	require.Equal(t, []any{int64(5), false}, []any{alice.Balance(), later.On(s.Endpoint).SignedIn()})
	alice.Do("like", post)
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
}
