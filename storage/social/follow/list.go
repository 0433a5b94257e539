package follow

import (
	"context"

	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
)

type deepPage struct {
	userID int64
	page.Request
}

// Followers lists a user's followers, the newest first. Redis and PostgreSQL order them alike and
// take the same cursors, so a reader can go on from one in the other.
func (s *Store) Followers(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	switch found, coverage := s.followers.Page(ctx, userID, r); coverage {
	case mirror.Served:
		return found, nil
	case mirror.Cold:
		return s.followers.StoredPage(ctx, userID, r)
	}
	return s.deepPages.Get(ctx, deepPage{userID, r}, func(ctx context.Context) (page.Page[page.Key], error) {
		done, err := s.deepReads.Acquire(ctx)
		if err != nil {
			return page.Page[page.Key]{}, err
		}
		defer done()
		return s.followers.StoredPage(ctx, userID, r)
	})
}

// Following lists whom a user follows, the newest first. Others see a celebrity's list from this
// process; the celebrity sees their own changes at once, on any node.
func (s *Store) Following(ctx context.Context, viewerID, userID int64, r page.Request) (page.Page[page.Key], error) {
	if viewerID == userID {
		return s.followingPage(ctx, userID, r)
	}
	if list, ok := s.celebrities.Held(userID); ok {
		return page.Within(r, list), nil
	}
	followers, err := s.followers.Read(ctx, []mirror.Ask{{ID: userID}})
	if err != nil {
		return page.Page[page.Key]{}, err
	}
	if followers[0].Count < mirroredFollowers {
		return s.followingPage(ctx, userID, r)
	}
	list, err := s.celebrities.Get(ctx, userID, func(ctx context.Context) ([]page.Key, error) {
		whole, err := s.followingPage(ctx, userID, page.Request{First: MaxFollowing})
		return whole.Rows, err
	})
	return page.Within(r, list), err
}

// Common lists whom both the user and the viewer follow, in the order of the user's list.
func (s *Store) Common(ctx context.Context, viewerID, userID int64, r page.Request) (page.Page[page.Key], error) {
	if viewerID == 0 {
		return page.Page[page.Key]{}, nil
	}
	rest, err := s.followingPage(ctx, userID, page.Request{First: MaxFollowing, After: r.After})
	if err != nil {
		return rest, err
	}
	shared, err := s.Follows(ctx, viewerID, page.IDs(rest.Rows))
	var common []page.Key
	for i, both := range shared {
		if both {
			common = append(common, rest.Rows[i])
		}
	}
	return page.Of(r, common), err
}

func (s *Store) followingPage(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	if found, coverage := s.following.Page(ctx, userID, r); coverage == mirror.Served {
		return found, nil
	}
	return s.following.StoredPage(ctx, userID, r)
}
