package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/workflow/account"
)

func init() {
	viewerFields = append(viewerFields, (*builder).fillCredentials)
}

func (b *builder) fillCredentials(viewer *graph.Viewer, sel selection) {
	if b.err != nil || !sel.has("email", "pendingEmail", "phone", "hasPassword", "isActivated") {
		return
	}
	var own user.Credentials
	own, b.err = store[account.Store](b).Credentials(b.ctx, viewer.Key)
	viewer.Email, viewer.PendingEmail = orNull(own.Email), orNull(own.PendingEmail)
	viewer.Phone = orNull(own.Phone)
	viewer.HasPassword, viewer.IsActivated = own.HasPassword(), own.Activated()
}

func captchaAnswer(input *graph.CaptchaInput) *captcha.Answer {
	if input == nil {
		return nil
	}
	return &captcha.Answer{ID: input.ID, Digits: input.Answer}
}

func (r mutationResolver) CreateCaptcha(ctx context.Context) (*graph.CaptchaPayload, error) {
	made, err := store[account.Store](r).Captchas.New(ctx)
	challenge := &graph.Captcha{ID: made.ID, ImageURL: made.ImageURL, ExpiresAt: made.ExpiresAt}
	return &graph.CaptchaPayload{Captcha: challenge}, err
}

func (r mutationResolver) SetEmail(ctx context.Context, input graph.SetEmailInput) (*graph.ViewerPayload, error) {
	return r.viewerPayload(ctx, store[account.Store](r).SetEmail(ctx, auth.From(ctx), input.Email, input.Password))
}

func (r mutationResolver) ResendActivation(ctx context.Context) (*graph.ViewerPayload, error) {
	return r.viewerPayload(ctx, store[account.Store](r).ResendActivation(ctx, auth.From(ctx)))
}

func (r mutationResolver) ActivateEmail(ctx context.Context, input graph.ActivateEmailInput,
) (*graph.UserPayload, error) {
	id, err := store[account.Store](r).Activate(ctx, input.Token)
	return r.userPayload(ctx, id, err)
}

func (r mutationResolver) ChangePassword(ctx context.Context, input graph.ChangePasswordInput,
) (*graph.ViewerPayload, error) {
	err := store[account.Store](r).ChangePassword(ctx, auth.From(ctx), input.CurrentPassword, input.NewPassword)
	return r.viewerPayload(ctx, err)
}

func (r mutationResolver) RequestPasswordReset(ctx context.Context, input graph.RequestPasswordResetInput,
) (*graph.RequestPasswordResetPayload, error) {
	err := store[account.Store](r).RequestReset(ctx, auth.From(ctx), input.Email, captchaAnswer(input.Captcha))
	userErrors, err := refusal(err)
	return &graph.RequestPasswordResetPayload{UserErrors: userErrors}, err
}

func (r mutationResolver) ResetPassword(ctx context.Context, input graph.ResetPasswordInput,
) (*graph.SessionPayload, error) {
	grant, err := store[account.Store](r).ResetPassword(ctx, auth.From(ctx), input.Token, input.NewPassword)
	return r.sessionPayload(ctx, grant, err)
}

func (r mutationResolver) RequestPhoneCode(ctx context.Context, input graph.RequestPhoneCodeInput,
) (*graph.RequestPhoneCodePayload, error) {
	phone, err := store[account.Store](r).RequestCode(ctx, auth.From(ctx), input.Phone, captchaAnswer(input.Captcha))
	var payload graph.RequestPhoneCodePayload
	return &payload, r.answer(ctx, err, &payload.UserErrors, func(*builder, selection) {
		payload.Phone = &phone
	})
}

func (r mutationResolver) LoginWithPhoneCode(ctx context.Context, input graph.LoginWithPhoneCodeInput,
) (*graph.SessionPayload, error) {
	grant, err := store[account.Store](r).LoginWithCode(ctx, auth.From(ctx), input.Phone, input.Code)
	return r.sessionPayload(ctx, grant, err)
}

func (r mutationResolver) DeleteAccount(ctx context.Context, input graph.DeleteAccountInput,
) (*graph.DeleteAccountPayload, error) {
	userID := r.optional(publicid.User, input.UserID)
	id, err := store[account.Store](r).Delete(ctx, auth.From(ctx), userID, input.Password, input.ForfeitBalance)
	var payload graph.DeleteAccountPayload
	return &payload, r.answer(ctx, err, &payload.UserErrors, func(*builder, selection) {
		payload.DeletedID = new(r.ids.ID(publicid.User, id))
	})
}
