package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/derived/notification"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

type builtUsers = []built[user.User, graph.User]

func userID(u *user.User) int64 { return u.ID }

// users builds those whom the caller has asked for by name or id, or has had dealings with.
func (b *builder) users(ids []int64, sel selection) []*graph.User {
	return b.usersExcept(ids, sel, func([]*user.User) {})
}

// listedUsers builds those whom the caller comes across, except where a block hides them.
func (b *builder) listedUsers(ids []int64, sel selection) []*graph.User {
	return b.usersExcept(ids, sel, func(rows []*user.User) { hideBlocked(b, rows, userID) })
}

func (b *builder) usersExcept(ids []int64, sel selection, hide func([]*user.User)) []*graph.User {
	users, all := shown(b, &b.loaders.Users, ids, sel, hide, func(u *user.User) *graph.User {
		return &graph.User{
			Key: u.ID, ID: b.IDs.ID(publicid.User, u.ID), Username: u.Username, DisplayName: u.DisplayName,
			Bio: u.Bio, AvatarURL: u.AvatarURL, CreatedAt: u.CreatedAt, Role: graph.Role(u.Role.String()), IsSuspended: u.Suspended,
		}
	})
	b.fillAvatars(all, sel)
	b.fillFollows(all, sel)
	b.fillLikesReceived(all, sel)
	b.fillBlocks(all, sel)
	link(all, sel.of("conversationWithViewer"), b.conversationsWith,
		userID, func(u *graph.User, c *graph.Conversation) { u.ConversationWithViewer = c })
	prefetch(b, all, userID, sel, "posts", postsByAuthor.always, b.posts)
	return users
}

// viewer is nil for a caller who is no user, or has just stopped being one.
func (b *builder) viewer(sel selection) *graph.Viewer {
	id := b.caller.UserID
	if id == 0 || !sel.asked {
		return nil
	}
	viewer := &graph.Viewer{
		Key: id, ID: b.IDs.ID(publicid.Viewer, id),
		User: one(b.users, id, sel.of("user")), Wallet: one(b.wallets, id, sel.of("wallet")),
	}
	if viewer.User == nil && sel.has("user") {
		return nil
	}
	b.fillCredentials(viewer, sel)
	b.fillCheckIns(viewer, sel)
	if sel.has("unreadMessageCount") {
		viewer.UnreadMessageCount = load(b, &b.loaders.Mailboxes, []mirror.Ask{{ID: id}})[0].Count
	}
	if sel.has("unreadNotificationCount") {
		unread := load(b, &b.loaders.UnreadNotifications, []int64{id})[0]
		viewer.UnreadByKind = xslices.Map(notification.Kinds, func(kind notification.Kind) int64 { return unread[kind] })
	}
	return viewer
}

// linkViewer gives the one viewer to all the objects.
func linkViewer[R, M any](b *builder, all []built[R, M], sel selection, set func(*M, *graph.Viewer)) {
	if len(all) > 0 {
		viewer := b.viewer(sel.of("viewer"))
		if viewer == nil && b.err == nil && sel.has("viewer") {
			b.err = problem.New(problem.Unauthenticated, "This account has been deleted.")
		}
		for _, o := range all {
			set(o.model, viewer)
		}
	}
}

func (r queryResolver) Viewer(ctx context.Context) (*graph.Viewer, error) {
	b, sel := r.build(ctx)
	viewer := b.viewer(sel)
	return viewer, b.err
}

func (r queryResolver) User(ctx context.Context, username string) (*graph.User, error) {
	b, sel := r.build(ctx)
	var id int64
	id, b.err = r.Users.Named(ctx, username)
	found := one(b.users, id, sel)
	return found, b.err
}

func (r queryResolver) UserByExternalID(ctx context.Context, externalID string) (*graph.User, error) {
	b, sel := r.build(ctx)
	var id int64
	id, b.err = r.Accounts.External(ctx, b.caller, externalID)
	found := one(b.users, id, sel)
	return found, b.err
}

func (r mutationResolver) UpdateProfile(ctx context.Context, input graph.UpdateProfileInput) (*graph.UserPayload, error) {
	avatarURL, urlGiven := input.AvatarURL.ValueOK()
	imageID, imageGiven := input.AvatarImageID.ValueOK()
	id, err := r.Accounts.UpdateProfile(ctx, auth.From(ctx), r.optional(publicid.User, input.UserID), user.Profile{
		DisplayName: input.DisplayName, Bio: input.Bio,
		AvatarURL: avatarURL, AvatarID: r.optional(publicid.Image, imageID), ClearAvatar: urlGiven || imageGiven,
	})
	return r.userPayload(ctx, id, err)
}

func (r *Resolver) userPayload(ctx context.Context, id int64, err error) (*graph.UserPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.UserPayload{UserErrors: userErrors}, err
	}
	b, sel := r.build(ctx)
	payload := &graph.UserPayload{User: one(b.users, id, sel.of("user"))}
	return payload, b.err
}

func (r *Resolver) viewerPayload(ctx context.Context, err error) (*graph.ViewerPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.ViewerPayload{UserErrors: userErrors}, err
	}
	b, sel := r.build(ctx)
	payload := &graph.ViewerPayload{Viewer: b.viewer(sel.of("viewer"))}
	return payload, b.err
}
