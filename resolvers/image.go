package resolvers

import (
	"context"
	"io"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/policy"
)

var (
	imageType = publicid.NewType(14)

	imagesByID = dataloaders.NewSource((*image.Store).Get)
)

func init() {
	postFields = append(postFields, (*builder).fillImages)
	userFields = append(userFields, (*builder).fillAvatars)
}

func (r *Resolver) image(i *image.Image) *graph.Image {
	images := store[image.Store](r)
	return &graph.Image{
		ID: r.ids.ID(imageType, i.ID), URL: images.URL(i.Name), ThumbnailURL: images.URL(i.ThumbnailName),
		ContentType: i.ContentType, Width: i.Width, Height: i.Height,
	}
}

func (b *builder) images(ids []int64, sel selection) []*graph.Image {
	images, _ := objects(b, imagesByID, ids, sel, policy.LookUp, public, b.image)
	return images
}

func (b *builder) fillAvatars(all builtUsers, sel selection) {
	if !sel.has("avatar", "avatarUrl") {
		return
	}
	avatarID := func(u *user.User) int64 { return u.AvatarID }
	link(all, sel.bare(), b.images, avatarID, func(u *graph.User, avatar *graph.Image) {
		u.Avatar = avatar
		if avatar != nil {
			u.AvatarURL = &avatar.ThumbnailURL
		}
	})
}

func (b *builder) fillImages(all builtPosts, sel selection) {
	if !sel.has("images") {
		return
	}
	var ids []int64
	for _, p := range all {
		ids = append(ids, p.row.ImageIDs...)
	}
	images := b.images(ids, sel)
	for _, p := range all {
		own := len(p.row.ImageIDs)
		p.model.Images = withoutNil(images[:own])
		images = images[own:]
	}
}

// Upload stores what receive writes as an image of the caller's. It is the only write that is not a mutation.
func (r *Resolver) Upload(ctx context.Context, caller auth.Caller, receive func(to io.Writer) error,
) (*graph.Image, error) {
	uploaded, err := store[image.Store](r).Upload(ctx, caller, receive)
	if err != nil {
		return nil, err
	}
	return r.image(uploaded), nil
}
