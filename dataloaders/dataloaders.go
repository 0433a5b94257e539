// Package dataloaders batches and remembers the reads of one query, one mutation field or one
// subscription event. A set of loaders never lives longer than that, so it never serves what a later
// write has changed.
//
// Behind the loaders of likes, follows, claims, bookmarks and blocks, a batch is one Redis pipeline over the sets and
// sorted sets, and then one SQL query for what Redis could not answer.
package dataloaders

import (
	"context"

	"github.com/renao-social/renao/storage/commerce/redpacket"
	"github.com/renao-social/renao/storage/commerce/voucher"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/content/checkin"
	"github.com/renao-social/renao/storage/content/comment"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/message"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/derived/notification"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/social/policy"
)

// Sources are the stores that loaders read from.
type Sources struct {
	Rules         *policy.Rules
	Users         *user.Store
	Images        *image.Store
	Blocks        *block.Store
	Posts         *post.Store
	Comments      *comment.Store
	Likes         *reaction.Store
	Follows       *follow.Store
	Wallets       *wallet.Store
	Packets       *redpacket.Store
	Messages      *message.Store
	Notifications *notification.Store
	Places        *place.Store
	Vouchers      *voucher.Store
	CheckIns      *checkin.Store
}

// Pages loads a page of each of many like lists.
type Pages = Loader[page.Ask, page.Page[page.Key]]

// States loads a collection's count and version, and one member's presence in it.
type States = Loader[mirror.Ask, mirror.State]

// Loaders is one set.
type Loaders struct {
	Users         Loader[int64, *user.User]
	Posts         Loader[int64, *post.Post]
	Images        Loader[int64, *image.Image]
	Wallets       Loader[int64, *wallet.Wallet]
	Packets       Loader[int64, *redpacket.Packet]
	PacketOnPost  Loader[int64, int64]
	Claims        Loader[redpacket.ClaimKey, *redpacket.Claim]
	Likers        States // likeCount, likeVersion, isLiked
	LikesReceived States
	Following     States // followingCount, isFollowing, isFollower
	Followers     States // followerCount
	Claimers      States // all that changes in a packet

	Apart, Hidden, Blocking          Loader[block.Pair, bool]
	Comments                         Loader[int64, *comment.Comment]
	CommentCounts                    States // commentCount, replyCount
	Bookmarkers                      States // bookmarkCount, isBookmarked
	PostFollowers                    States // a post's followerCount and isFollowing
	Messages                         Loader[message.Own, *message.Message]
	Conversations, ConversationsWith Loader[message.Own, *message.Conversation]
	Mailboxes                        States // unreadMessageCount
	Notifications                    Loader[int64, *notification.Notification]
	UnreadNotifications              Loader[int64, map[notification.Kind]int64]

	Places       Loader[int64, *place.Place]
	Vouchers     Loader[int64, *voucher.Voucher]
	Buyers       States // soldCount, remaining, myOrder
	Orders       Loader[int64, *voucher.Order]
	OrdersByKey  Loader[voucher.Key, *voucher.Order]
	OrdersPaidBy Loader[wallet.EntryKey, *voucher.Order]
	CheckIns     Loader[int64, *checkin.History]

	PostsBy, ReviewsOf, VouchersOf, NewestLikers, EarliestLikers, NewestPostFollowers, CommentsUnder, MessagesIn Pages
}

// New returns an empty set.
func (s *Sources) New() *Loaders {
	l := new(Loaders)
	l.Users.fetch = s.Users.Get
	l.Posts.fetch = s.Posts.Get
	l.Images.fetch = s.Images.Get
	l.Wallets.fetch = s.Wallets.Get
	l.Packets.fetch = s.Packets.Get
	l.PacketOnPost.fetch = s.Packets.OnPosts
	l.Claims.fetch = s.Packets.Claims
	l.Likers.fetch = s.Likes.States
	l.LikesReceived.fetch = s.Likes.Received
	l.Following.fetch = s.Follows.FollowingStates
	l.Followers.fetch = s.Follows.FollowerStates
	l.Claimers.fetch = s.Packets.States
	l.Apart.fetch = s.Blocks.Apart
	l.Hidden.fetch = s.Rules.Hidden
	l.Blocking.fetch = s.Blocks.Blocking
	l.Comments.fetch = s.Comments.Get
	l.CommentCounts.fetch = s.Comments.Counts
	l.Bookmarkers.fetch = s.Posts.Bookmarks.States
	l.PostFollowers.fetch = s.Posts.Followers.States
	l.Messages.fetch = s.Messages.Messages
	l.Conversations.fetch = s.Messages.Conversations
	l.ConversationsWith.fetch = s.Messages.ConversationsWith
	l.Mailboxes.fetch = s.Messages.Mailboxes
	l.Notifications.fetch = s.Notifications.Get
	l.UnreadNotifications.fetch = s.Notifications.Unread
	l.Places.fetch = s.Places.Get
	l.Vouchers.fetch = s.Vouchers.Get
	l.Buyers.fetch = s.Vouchers.States
	l.Orders.fetch = s.Vouchers.Orders
	l.OrdersByKey.fetch = s.Vouchers.OrdersByKey
	l.OrdersPaidBy.fetch = s.Vouchers.OrdersPaidBy
	l.CheckIns.fetch = s.CheckIns.Get
	l.ReviewsOf.fetch = s.Posts.OfPlaces
	l.VouchersOf.fetch = s.Vouchers.OfPlaces
	l.PostsBy.fetch = s.Posts.ByAuthors
	l.NewestLikers.fetch = s.Likes.Newest
	l.EarliestLikers.fetch = s.Likes.Earliest
	l.NewestPostFollowers.fetch = s.Posts.Followers.Newest
	l.CommentsUnder.fetch = s.Comments.Under
	l.MessagesIn.fetch = func(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
		return s.Messages.In(ctx, auth.From(ctx).UserID, asks)
	}
	return l
}

type loadersKey struct{}

// Attach returns a context with a new set.
func (s *Sources) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, loadersKey{}, s.New())
}

// From returns the set that was last attached.
func From(ctx context.Context) *Loaders {
	return ctx.Value(loadersKey{}).(*Loaders)
}
