package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/derived/search"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

const searchQuery = `query ($query: String!, $order: SearchOrder! = BEST, $first: Int! = 100, $after: String) {
	searchPosts(query: $query, order: $order, first: $first, after: $after) {
		edges { node { body } title { text isMatch } snippet { text isMatch } } pageInfo { hasNextPage endCursor } } }`

// shown returns each result as "title|snippet", with the matches in brackets.
func shown(t *testing.T, c *testenv.Client, query string, size int) []string {
	return shownIn(t, c, "BEST", query, size)
}

func shownIn(t *testing.T, c *testenv.Client, order, query string, size int) (all []string) {
	for variables := (V{"query": query, "order": order, "first": size}); ; {
		response := c.Try(searchQuery, variables)
		require.Empty(t, response.Code(), response.Raw)
		found := response.Get("data.searchPosts")
		for _, edge := range found.Get("edges").Array() {
			var parts [2]string
			for i, part := range []string{"title", "snippet"} {
				for _, f := range edge.Get(part).Array() {
					parts[i] += fmt.Sprintf(map[bool]string{true: "[%s]", false: "%s"}[f.Get("isMatch").Bool()], f.Get("text").Str)
				}
			}
			all = append(all, strings.TrimPrefix(parts[0]+"|"+parts[1], "|"))
		}
		if variables["after"] = found.Get("pageInfo.endCursor").Str; !found.Get("pageInfo.hasNextPage").Bool() {
			return all
		}
	}
}

// finds waits for the index to give these results, in this order.
func finds(t *testing.T, c *testenv.Client, query string, want ...string) {
	t.Helper()
	got := shown(t, c, query, 100)
	for deadline := time.Now().Add(time.Minute); !slices.Equal(want, got) && time.Now().Before(deadline); got = shown(t, c, query, 100) {
		time.Sleep(50 * time.Millisecond)
	}
	require.Equal(t, want, got, query)
}

// suite is what every back end must do. Settle returns once it has all that has been posted.
var suite = map[string]func(t *testing.T, s *testenv.Site, settle func()){
	"every script is found by what its readers type": func(t *testing.T, s *testenv.Site, settle func()) {
		alice := s.User("alice")
		for _, body := range []string{
			"今晚吃火锅吧", "Redis缓存", "Crème brûlée in Łódź, STRAẞE", "ＧｏＬａｎｇ　１２３", "ﾗｰﾒﾝが好き", "서울에서 만나요", "ฉันชอบกินข้าว", "किताब", "Renao™ 👩‍🍳!",
			`100% "sure" & <b>a:b</b> O'Neil \ (x|y)*`, "北京，京都", "zero\u200bwidth Cafe\u0301",
		} {
			alice.Post(body)
		}
		settle()
		for query, want := range map[string]string{
			"火锅": "今晚吃[火锅]吧", "锅": "今晚吃火[锅]吧", "锅火": "", "吃火锅": "今晚[吃火锅]吧", "今晚　火锅": "[今晚]吃[火锅]吧", "火锅 redis": "", "北京都": "", "京京": "",
			"redis": "[Redis]缓存", "缓存": "Redis[缓存]", "REDIS缓存": "[Redis缓存]", "red": "",
			"creme BRULEE": "[Crème] [brûlée] in Łódź, STRAẞE", "lodz strasse": "Crème brûlée in [Łódź], [STRAẞE]",
			"golang 123": "[ＧｏＬａｎｇ]　[１２３]", "ｒｅｄｉｓ": "[Redis]缓存", "zerowidth café": "[zero\u200bwidth] [Cafe\u0301]",
			"ラーメン": "[ﾗｰﾒﾝ]が好き", "が": "ﾗｰﾒﾝ[が]好き", "か": "", "서울": "[서울]에서 만나요", "\u1109\u1165\u110b\u116e\u11af": "[서울]에서 만나요",
			"ข้าว": "ฉันชอบกิน[ข้าว]", "किताब": "[किताब]", "कताब": "", "renao 🍳": "[Renao]™ [👩‍🍳]!",
			`"sure`: `100% "[sure]" & <b>a:b</b> O'Neil \ (x|y)*`, "%": `100[%] "sure" & <b>a:b</b> O'Neil \ (x|y)*`, "o’neil & 100%": `[100]% "sure" & <b>a:b</b> [O]'[Neil] \ (x|y)*`,
			`\`: `100% "sure" & <b>a:b</b> O'Neil [\] (x|y)*`, "-redis": "[Redis]缓存", "redis OR 火锅": "", "body:redis": "", "_": "", "re*": "", "'; --": "", " ": "",
		} {
			assert.Equal(t, want, strings.Join(shown(t, s.Anon, query, 100), "\n"), query)
		}
	},
	"other forms of a word are found, after the exact one":         otherFormsAreFound,
	"a title and the exact form are found behind newer mentions":   oldMatchesAreFound,
	"the newest are listed by their time, past hidden posts":       newestListsEveryMatch,
	"what an older release has indexed is found, and indexed anew": olderRowsAreIndexedAnew,
	"the best match is first, and pages repeat nothing": func(t *testing.T, s *testenv.Site, settle func()) {
		alice, filler := s.User("alice"), strings.Repeat("more ", 100)
		alice.OK("createPost", V{"title": "On tea", "body": "x"}, "")
		for _, body := range []string{"tea tea", "tea time", "tea house", filler + "tea " + filler + "green tea " + filler, "C++", "C is"} {
			alice.Post(body)
		}
		settle()
		all := shown(t, s.Anon, "tea", 100)
		require.Equal(t, []string{"On [tea]|x", "[tea] [tea]", "[tea] house", "[tea] time"}, all[:4])
		require.Equal(t, all, shown(t, s.Anon, "tea", 1))
		finds(t, s.Anon, "tea green", "…"+filler[:30]+"[green] [tea] "+filler[:120]+"…")
		finds(t, s.Anon, "c++", "[C]++", "[C] is")

		first := s.Anon.Try(searchQuery, V{"query": "tea", "first": 2}).Get("data.searchPosts.pageInfo.endCursor").Str
		for range 20 {
			alice.Post("other things")
		}
		settle()
		next := s.Anon.Try(searchQuery, V{"query": "tea", "first": 2, "after": first})
		require.Equal(t, `["tea house","tea time"]`, next.Get("data.searchPosts.edges.#.node.body").Raw)
	},
	"edits, deletions, moderation and blocks are followed": func(t *testing.T, s *testenv.Site, settle func()) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		edited, deleted, removed := alice.Post("old soup"), alice.Post("cold soup"), alice.Post("rude soup")
		bob.Post("my soup")
		settle()
		require.Len(t, shown(t, s.Anon, "soup", 100), 4)
		for _, body := range []string{"newer soup", "newest soup"} {
			alice.OK("updatePost", V{"id": edited, "body": body}, "")
		}
		alice.Do("deletePost", deleted)
		s.Admin.Do("deletePost", removed)
		settle()
		finds(t, s.Anon, "newest", "[newest] soup")
		finds(t, s.Anon, "soup", "my [soup]", "newest [soup]")
		bob.Do("block", carol.ID)
		require.Equal(t, []string{"newest [soup]"}, shown(t, carol, "soup", 1))
		require.EqualValues(t, 2, s.Count(`SELECT count(*) FROM search_posts WHERE terms <> '{}'`))
		require.Empty(t, s.Audit(false))
	},
	"a rebuild leaves no gap and loses no edit": func(t *testing.T, s *testenv.Site, settle func()) {
		alice := s.User("alice")
		alice.Post("steady")
		edited := alice.Post("draft")
		insertPosts(s, 2500, 1)
		settle()
		steps := 0
		require.NoError(t, feature.Get[search.Store](s.App.Features).Reindex(t.Context(), func(string, int64, int64) {
			steps++
			alice.OK("updatePost", V{"id": edited, "body": fmt.Sprint("draft ", steps)}, "")
			require.Equal(t, []string{"[steady]"}, shown(t, s.Anon, "steady", 100))
		}))
		require.GreaterOrEqual(t, steps, 3)
		require.Equal(t, []string{"[steady]"}, shown(t, s.Anon, "steady", 100))
		finds(t, s.Anon, fmt.Sprint("draft ", steps), fmt.Sprintf("[draft] [%d]", steps))
		finds(t, s.Anon, "number 2500", "[number] [2500]")
		require.Len(t, shown(t, s.Anon, "number", 100), 1000)
	},
}

// insertPosts adds posts of user 1 past the server, and so past the index, with their ids that far apart.
func insertPosts(s *testenv.Site, n, apart int) {
	s.Exec(`INSERT INTO posts (id, author_id, body) SELECT 1000 + n * $2, 1, 'number ' || n FROM generate_series(1, $1) AS n`, n, apart)
}

func TestSearchInPostgreSQL(t *testing.T) {
	t.Parallel()
	for name, test := range suite {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, testenv.Warm)
			test(t, s, s.AwaitJobs)
		})
	}
}

func TestACommonTermIsRankedAmongItsTitlesAndNewestMatchesAndARareOneFoundInAnySegment(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	s.User("alice").OK("createPost", V{"title": "number", "body": "the oldest"}, "")
	insertPosts(s, 1100, 100)
	require.NoError(t, feature.Get[search.Store](s.App.Features).Reindex(t.Context(), func(string, int64, int64) {}))
	all := shown(t, s.Anon, "number", 100)
	require.Equal(t, []any{1000, "[number]|the oldest", "[number] 1100", "[number] 102"}, []any{len(all), all[0], all[1], all[999]})
	finds(t, s.Anon, "number oldest", "[number]|the [oldest]")
}

func TestTheLongestPostsAreIndexedWholeAndABadQueryIsNamed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	var long strings.Builder
	for i := range 19_990 {
		long.WriteRune(0x4e00 + rune(i))
	}
	alice := s.User("alice")
	for range 10 {
		alice.Post(long.String() + " end")
	}
	alice.Post(strings.Repeat("x", 20_000))
	s.AwaitJobs()
	require.Len(t, shown(t, s.Anon, "end 一丁丂", 100), 10)
	for _, query := range []string{"a\x00", strings.Repeat("a", 101)} {
		require.Equal(t, `["BAD_USER_INPUT","query"]`, s.Anon.Try(searchQuery, V{"query": query}).Get("errors.0.extensions.[code,field]").Raw)
	}
}
