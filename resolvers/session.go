package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/session"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/workflow/account"
)

var (
	sessionType  = publicid.NewType(13)
	sessionsList = publicid.NewList(150)
)

func (r viewerResolver) Sessions(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.SessionConnection, error) {
	b, sel := r.build(ctx)
	p := paging{sessionsList, first, after}
	found := fetch(b, p, func(request page.Request) (page.Page[*session.Listed], error) {
		return store[account.Store](r).Sessions.Of(ctx, viewer.Key, request)
	})
	sessions := xslices.Map(found.Rows, func(s *session.Listed) *graph.Session {
		return &graph.Session{
			ID: r.ids.ID(sessionType, s.ID), IsCurrent: s.ID == b.caller.SessionID,
			CreatedAt: s.CreatedAt, LastUsedAt: s.LastUsedAt(), ExpiresAt: s.ExpiresAt, Address: s.Address, UserAgent: s.UserAgent,
		}
	})
	keys := page.Keys(found, func(s *session.Listed) page.Key { return page.Key{Rank: s.ID, ID: s.ID} })
	var c graph.SessionConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, keys, sessions, func(cursor string, _ page.Key, s *graph.Session) *graph.SessionEdge {
		return &graph.SessionEdge{Cursor: cursor, Node: s}
	})
	return &c, b.err
}

func (r mutationResolver) Register(ctx context.Context, input graph.RegisterInput) (*graph.SessionPayload, error) {
	grant, err := store[account.Store](r).Register(ctx, auth.From(ctx), account.Registration{
		Username: input.Username, Password: input.Password, Email: orEmpty(input.Email), Captcha: solved(input.Captcha),
	})
	return r.sessionPayload(ctx, grant, err)
}

func (r mutationResolver) Login(ctx context.Context, input graph.LoginInput) (*graph.SessionPayload, error) {
	grant, err := store[account.Store](r).Login(ctx, auth.From(ctx), input.Username, input.Password, solved(input.Captcha))
	return r.sessionPayload(ctx, grant, err)
}

func (r mutationResolver) IssueSession(ctx context.Context, input graph.IssueSessionInput) (*graph.SessionPayload, error) {
	draft := user.Draft{Username: user.MadeUpUsername(), Profile: user.Profile{DisplayName: input.DisplayName, AvatarURL: input.AvatarURL}}
	if input.Username != nil {
		draft.Username = *input.Username
	}
	grant, err := store[account.Store](r).IssueSession(ctx, auth.From(ctx), input.ExternalID, draft)
	return r.sessionPayload(ctx, grant, err)
}

// sessionPayload builds the user for the caller who asked, who is not yet signed in as them.
func (r *Resolver) sessionPayload(ctx context.Context, grant session.Grant, err error) (*graph.SessionPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.SessionPayload{UserErrors: userErrors}, err
	}
	b, sel := r.build(ctx)
	payload := &graph.SessionPayload{Token: &grant.Token, ExpiresAt: &grant.ExpiresAt, User: one(b.users, grant.UserID, sel.of("user"))}
	return payload, b.err
}

func (r mutationResolver) Logout(ctx context.Context) (*graph.LogoutPayload, error) {
	return &graph.LogoutPayload{}, store[account.Store](r).Logout(ctx, auth.From(ctx))
}

func (r mutationResolver) EndSession(ctx context.Context, input graph.IDInput) (*graph.ViewerPayload, error) {
	return r.viewerPayload(ctx, store[account.Store](r).EndSession(ctx, auth.From(ctx), r.ids.Number(sessionType, input.ID)))
}

func (r mutationResolver) EndSessions(ctx context.Context, input graph.EndSessionsInput) (*graph.ViewerPayload, error) {
	return r.viewerPayload(ctx, store[account.Store](r).EndSessions(ctx, auth.From(ctx), r.optional(publicid.User, input.UserID), input.KeepCurrent))
}
