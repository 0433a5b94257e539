package plans_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// Plans are cached, and may be made at any size of the tables. The hardest is a few rows, with
// statistics, when reading a whole table or list looks as cheap as a lookup.
func TestEveryStatementFindsItsRowsThroughAnIndex(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	type V = testenv.V
	statements, _ := s.Trips.WithJobs(func() {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(10)
		post, gone := alice.Post("x"), alice.Post("gone")
		packet := alice.SendPacket(10, 1, V{"postId": post})
		for _, step := range [][2]string{{"like", post}, {"unlike", post}, {"like", post}, {"like", gone},
			{"follow", alice.ID}, {"unfollow", alice.ID}, {"follow", alice.ID}, {"claimRedPacket", packet}} {
			bob.Do(step[0], step[1])
		}
		carol, comment := s.User("carol"), bob.Comment(post, "x")
		reply := alice.Comment(comment, "y")
		bob.Comment(gone, "x")
		message, conversation := alice.Message(bob, "x")
		s.AwaitJobs()
		for _, step := range [][2]string{{"bookmark", post}, {"bookmark", gone}, {"follow", post}, {"like", reply}, {"unlike", post}, {"block", carol.ID},
			{"unblock", carol.ID}, {"block", carol.ID}, {"markConversationRead", conversation}, {"deleteMessage", message}} {
			bob.Do(step[0], step[1])
		}
		bob.Message(alice, "x")
		s.Admin.Do("deleteComment", reply)
		s.Admin.Do("pinPost", post)
		s.Admin.OK("addSensitiveWords", V{"words": []string{"darn"}}, "")
		s.Admin.OK("removeSensitiveWords", V{"words": []string{"darn"}}, "")
		s.Admin.OK("addSensitiveWords", V{"words": []string{"darn it"}, "allowed": true}, "")
		s.Admin.OK("removeSensitiveWords", V{"words": []string{"darn it"}, "allowed": true}, "")
		s.Admin.Get(`{ sensitiveWords(allowed: true) { nodes } }`, nil)
		s.Exec(`INSERT INTO river_job (kind, args) VALUES ('user.index', '{"after": 0}')`)
		s.Admin.OK("suspendUser", V{"userId": carol.ID}, "")
		s.Admin.Get(`{ moderationLog { nodes { id } } sensitiveWords { nodes } pinnedPosts { nodes { id } } featuredPosts { nodes { id } } }`, nil)
		s.AwaitJobs()
		alice.OK("markNotificationsRead", V{}, "")
		for _, c := range []*testenv.Client{alice, bob} {
			c.Viewer(`unreadMessageCount unreadNotificationCount notifications { nodes { id } } bookmarks { nodes { id } }
				blockedUsers { nodes { isBlocked conversationWithViewer { id } } } conversations { nodes { messages { nodes { id } } } }
				feed { nodes { commentCount isBookmarked followers { nodes { id } } comments { nodes { replies { nodes { id } } } } } }`)
		}
		alice.OK("updatePost", V{"id": post, "body": "y"}, "")
		alice.Do("deletePost", gone)
		bob.Get(`{ top: posts(order: MOST_LIKED) { nodes { id } } user(username: "alice") { id }
			viewer { likedPosts { nodes { id } } wallet { entries { nodes { id } } } }
			posts { nodes { isLiked likers { nodes { id } } first: likers(order: EARLIEST) { nodes { id } }
				redPacket { myClaim { id } claims { nodes { id } } }
				author { isMutual likesReceived followerCount posts { nodes { id } } followers { nodes { id } } following { nodes { id } } } } } }`, nil)
		shop := s.Place("shop", "food", 0, 0)
		s.Admin.OK("updatePlace", V{"id": shop, "latitude": 0.001}, "")
		bob.OK("createPost", V{"body": "x", "placeId": shop}, "")
		order := bob.OK("buyVoucher", V{"id": s.Voucher(shop, 1, nil)}, "order { id } entry { voucherOrder { id } }").Get("order.id").Str
		s.Admin.Do("redeemVoucherOrder", order)
		bob.Get(`mutation { checkIn { viewer { checkInStreak voucherOrders { nodes { id } } } } }`, nil)
		bob.Get(`{ a: places(name: "sh") { nodes { id } } b: places(category: "food") { nodes { id } } nearbyPlaces(latitude: 0, longitude: 0) { nodes { id } }
			places { nodes { reviews { nodes { id } } vouchers { nodes { myOrder { id } } } } } }`, nil)
		dave := s.Register("dave", "")
		s.SignIn("login", V{"username": "dave", "password": testenv.Password}).OK("endSessions", V{"keepCurrent": true}, "")
		s.Anon.Refusal("login", V{"username": "dave@example.com", "password": "x"})
		s.Admin.OK("updateProfile", V{"userId": dave.ID, "displayName": "Dave"}, "")
		bob.OK("updateProfile", V{"avatarImageId": bob.Upload(1, 1).Get("id").Str}, "")
		bob.OK("createPost", V{"body": "", "imageIds": []string{bob.Upload(1, 1).Get("id").Str}}, "post { images { id } }")
		bob.Get(`{ viewer { email sessions { nodes { id } } } findUsers(prefix: "a") { nodes { id } } }`, nil)
		s.Admin.Get(`{ posts(order: HOT) { nodes { id } } searchPosts(query: "y") { nodes { id } } traffic(from: "2030-01-01", to: "2030-01-02") { activeUsers } }`, nil)
		bob.Get(`{ searchPosts(query: "y z", order: NEWEST) { nodes { id } } }`, nil)
		bob.Get(`mutation { logout { __typename } }`, nil)
		for _, c := range []*testenv.Client{bob, alice} {
			s.Admin.OK("deleteAccount", V{"userId": c.ID, "forfeitBalance": true}, "")
			s.AwaitJobs()
		}
		s.AwaitJobs()
	})
	require.Greater(t, len(statements), 60)

	conn, err := s.App.DB.Acquire(t.Context())
	require.NoError(t, err)
	defer conn.Release()
	for _, state := range []string{"SELECT 'never analyzed'", "ANALYZE"} {
		s.Exec(state)
		for _, statement := range statements {
			if !regexp.MustCompile(`^\s*(SELECT|UPDATE|DELETE|WITH|INSERT)`).MatchString(statement.SQL) || strings.Contains(statement.SQL, "installation") {
				continue
			}
			nulls := strings.Repeat(",NULL", len(statement.Args))
			if nulls != "" {
				nulls = "(" + nulls[1:] + ")"
			}
			results, err := conn.Conn().PgConn().Exec(t.Context(),
				fmt.Sprintf("SET LOCAL enable_bitmapscan = %t; PREPARE p AS %s; EXPLAIN (FORMAT JSON) EXECUTE p%s; DEALLOCATE p",
					strings.Contains(statement.SQL, " @> ") || strings.Contains(statement.SQL, " && "), statement.SQL, nulls)).ReadAll()
			require.NoError(t, err, statement.SQL)
			checkPlan(t, state+": "+statement.SQL, gjson.GetBytes(results[2].Rows[0][0], "0.Plan"))
		}
	}
}

func checkPlan(t *testing.T, sql string, plan gjson.Result) {
	if strings.HasSuffix(plan.Get("Node Type").Str, "Scan") && plan.Get("Relation Name").Exists() && !plan.Get("Index Cond").Exists() && !plan.Get("Recheck Cond").Exists() {
		t.Errorf("%s is read whole in %s", plan.Get("Relation Name").Str, sql)
	}
	if index := plan.Get("Index Name").Str; strings.Contains(index, "_by_") && !strings.Contains(sql, "ORDER BY") {
		t.Errorf("the list %s is walked for a lookup in %s", index, sql)
	}
	for _, child := range plan.Get("Plans").Array() {
		checkPlan(t, sql, child)
	}
}
