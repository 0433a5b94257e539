package audit_test

import (
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestWhatADeletedUserHasLeftAndAWrongSearchKeyAreNamedAndRepaired(t *testing.T) {
	t.Parallel()
	s, _ := community(t)
	s.Exec(`UPDATE users SET deleted_at = now() WHERE id = 2; UPDATE users SET name_key = 'x' WHERE id = 1`)
	require.Equal(t, []string{"display names: user 1", "deleted accounts: user 2"}, s.Audit(false))
	require.NotEmpty(t, s.Audit(true))
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
	require.Zero(t, s.Count(`SELECT count(*) FROM follows`))
}

func TestAnImageThatIsLostOrUnprotectedIsNamed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	photo := alice.Upload(1, 1)
	alice.OK("createPost", testenv.V{"body": "", "imageIds": []string{photo.Get("id").Str}}, "")
	alice.OK("updateProfile", testenv.V{"avatarImageId": alice.Upload(1, 1).Get("id").Str}, "")
	require.Empty(t, s.Audit(false))
	require.NoError(t, os.Remove(filepath.Join(s.DataDir, "images", path.Base(photo.Get("thumbnailUrl").Str))))
	require.Equal(t, []string{"image files: image 1"}, s.Audit(false))
	s.Exec(`UPDATE images SET expires_at = now() + interval '1 day'`)
	require.Equal(t, []string{"post images: post 1", "user images: user 1"}, s.Audit(false))
}

func TestMissingPartsOfANameAndAnUnclaimedUsernameAreNamedAndRepaired(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice")
	s.User("bob")
	s.Exec(`DELETE FROM name_parts WHERE user_id = 1; DELETE FROM username_claims WHERE user_id = 2`)
	require.Equal(t, []string{"display names: user 1", "display names: user 2"}, s.Audit(true))
	require.Empty(t, s.Audit(false))
}
