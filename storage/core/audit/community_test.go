package audit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// community has alice (user 1) with post 1. bob (2) follows her and it, bookmarks it, leaves comment 2
// on it, which she answers, writes to her, and blocks carol (3).
func community(t *testing.T) (s *testenv.Site, answers func() string) {
	s = testenv.NewSite(t, testenv.Warm)
	alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
	post := alice.Post("x")
	alice.Comment(bob.Comment(post, "x"), "y")
	bob.Do("follow", alice.ID)
	bob.Do("follow", post)
	bob.Do("bookmark", post)
	bob.Do("block", carol.ID)
	bob.Message(alice, "x")
	s.Admin.OK("addSensitiveWords", testenv.V{"words": []string{"darn"}}, "")
	answers = func() string {
		const own = `unreadMessageCount conversations { nodes { unreadCount lastMessage { id } } } notifications { nodes { actorCount } }
			feed { nodes { commentCount bookmarkCount followerCount comments { nodes { replyCount } } } }`
		return alice.Viewer(own).Raw + bob.Viewer(own).Raw
	}
	s.AwaitJobs()
	answers()
	require.Empty(t, s.Audit(false))
	return s, answers
}

func TestACommunityCountThatIsWrongIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	for damage, want := range map[string][]string{
		`UPDATE comment_counts SET count = 7 WHERE id = 1`:               {"comment counts: post 1", "hot scores: post 1", "mirrors: comments of 1"},
		`DELETE FROM comment_counts WHERE id = 2`:                        {"reply counts: comment 2", "mirrors: comments of 2"},
		`DELETE FROM like_subjects WHERE id = 2`:                         {"comments: comment 2"},
		`UPDATE bookmark_subjects SET count = 7`:                         {"bookmark counts: subject 1", "hot scores: post 1", "mirrors: bookmarkers of 1"},
		`UPDATE post_follow_subjects SET count = 7`:                      {"post follow counts: subject 1", "mirrors: post-followers of 1"},
		`UPDATE block_counts SET count = 7 WHERE user_id = 3`:            {"block counts: user 3"},
		`UPDATE conversations SET last_message_id = 7 WHERE user_id = 1`: {"conversations: user 1"},
		`UPDATE mailboxes SET unread_count = 7 WHERE user_id = 1`:        {"unread messages: user 1"},
		`DELETE FROM search_posts; UPDATE hot_scores SET score = 7`:      {"search index: post 1", "hot scores: post 1"},
		`UPDATE word_list SET count = 7`:                                 {"sensitive words: list 1"},
	} {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			s, answers := community(t)
			right := answers()
			s.Exec(damage)
			require.Equal(t, want, s.Audit(false))
			require.NotEmpty(t, s.Audit(true))
			s.AwaitJobs()
			require.Empty(t, s.Audit(false))
			require.Equal(t, right, answers())
		})
	}
}

func TestANotificationThatIsMiscountedIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	s, answers := community(t)
	right := answers()
	s.Exec(`UPDATE notifications SET actor_count = 7 WHERE user_id = 1 AND source = 'comments'`)
	require.Equal(t, []string{notificationOf(s, "comments")}, s.Audit(false))
	require.NotEmpty(t, s.Audit(true))
	require.Empty(t, s.Audit(false))
	require.Equal(t, right, answers())
}

func TestAWrongInboxIsNamedAndDroppedAndAHalfBlockIsNamed(t *testing.T) {
	t.Parallel()
	s, answers := community(t)
	right := answers()
	require.NoError(t, s.RawRedis.ZRemRangeByRank(t.Context(), s.App.Redis.Key("feed:2"), 1, 1).Err())
	require.NotEqual(t, right, answers())
	require.Equal(t, []string{"inboxes: inbox of user 2"}, s.Audit(true))
	require.Equal(t, right, answers())

	s.Exec(`DELETE FROM blocks WHERE user_id = 3`)
	require.Equal(t, []string{"block counts: user 3", "blocks: user 2"}, s.Audit(false))
}
