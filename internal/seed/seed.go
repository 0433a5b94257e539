// Package seed adds a demo community through the stores, as its members would.
package seed

import (
	"context"
	"fmt"
	"image/color"
	"image/png"
	"io"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/commerce/redpacket"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/content/comment"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/derived/trending"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/social/subject"
	"github.com/renao-social/renao/storage/workflow/account"
)

const playMoney = 100_00

type member struct {
	username, displayName, bio string
	posts                      []string
}

func (m member) externalID() string { return "seed:" + m.username }

// lanternColours has the colour of each picture of the posts that have any.
var lanternColours = map[string][]color.RGBA{
	"元宵节的灯笼做好了，一共三百盏。":                                    {{214, 48, 38, 255}},
	"Which colour for the bridge this year: red or gold?": {{214, 48, 38, 255}, {226, 150, 30, 255}},
}

var community = []member{
	{"demo.noodles", "Noodle Stall", "Hand-pulled, since this morning.", []string{
		"The broth has been on since four. Come hungry.", "今晚吃#火锅#吧 🍲 #nightmarket"}},
	{"demo.lanterns", "灯笼铺", "纸灯笼，手工做。", []string{
		"元宵节的灯笼做好了，一共三百盏。", "Which colour for the bridge this year: red or gold?"}},
	{"demo.teahouse", "Tea House", "Second floor, by the window.", []string{
		"The first spring tea is in. One pot is on us if you can name the hill: https://example.com/hills #nightmarket",
	}},
	{"demo.drums", "Drum Troupe", "You will hear us before you see us.", []string{
		"Rehearsal moves to the square on Saturday. Sorry in advance.",
		"缺一个敲锣的，谁来？排练完去 @demo.noodles 吃#火锅#"}},
	{"demo.market", "Night Market", "Every stall, every night.", []string{
		"Forty stalls tonight, and a red packet for whoever taps first. 恭喜发财！"}},
}

// ImagePixels is the size of its pictures, which the node must allow.
const ImagePixels = width * height

var operator = auth.Caller{Operator: true}

// Run adds the community if it is not there, and a new login in any case, since the password of an
// earlier one can't be shown again. Every step is safe to repeat.
func Run(ctx context.Context, node *app.App) (Login, error) {
	var members []auth.Caller
	for _, m := range community {
		caller, err := join(ctx, node, m)
		if err != nil {
			return Login{}, fmt.Errorf("add %s: %w", m.username, err)
		}
		members = append(members, caller)
	}
	voucherID, err := buildTown(ctx, node, members)
	if err == nil {
		err = addActivity(ctx, node, members)
	}
	if err == nil {
		err = addObject(ctx, node, members)
	}
	if err == nil {
		err = addReport(ctx, node, members)
	}
	if err == nil {
		err = addPrivacy(ctx, node, members)
	}
	if err != nil {
		return Login{}, err
	}
	login, newcomer, err := register(ctx, node)
	if err == nil {
		err = welcome(ctx, node, members, newcomer, voucherID)
	}
	if err == nil {
		_, err = store[trending.Store](node).Rescore(ctx) // or the hot list would be empty until its next run
	}
	return login, err
}

// discuss starts a thread on a post that has none.
func discuss(ctx context.Context, node *app.App, postID int64, members []auth.Caller) error {
	counts, err := store[comment.Store](node).Counts(ctx, []mirror.Ask{{ID: postID}})
	if err != nil || counts[0].Count > 0 {
		return err
	}
	on := subject.Post.Ref(postID)
	for i, body := range []string{"Which end are the dumplings at?", "桥边，灯笼下面。", "Save me four."} {
		id, _, err := store[comment.Store](node).Create(ctx, members[i%2], on, body, nil)
		if err != nil {
			return err
		}
		on = subject.Comment.Ref(id)
	}
	if err := store[comment.Store](node).Update(ctx, members[0], on.ID, "Save me six."); err != nil {
		return err
	}
	const call = "Bring the drums, @demo.drums!"
	liked, _, err := store[comment.Store](node).Create(ctx, members[2], subject.Post.Ref(postID), call, nil)
	if err == nil {
		_, err = store[reaction.Store](node).Likes.Put(ctx, members[3], subject.Comment.Ref(liked), true)
	}
	return err
}

func join(ctx context.Context, node *app.App, m member) (auth.Caller, error) {
	grant, err := store[account.Store](node).IssueSession(ctx, operator, m.externalID(),
		user.Draft{Username: m.username, Profile: user.Profile{DisplayName: &m.displayName}}, nil)
	if err != nil {
		return auth.Caller{}, err
	}
	caller := auth.Caller{UserID: grant.UserID}
	if _, err := store[account.Store](node).UpdateProfile(ctx, caller, nil, user.Profile{Bio: &m.bio}); err != nil {
		return caller, err
	}
	return caller, fund(ctx, node, caller)
}

// write publishes those of the bodies that are not there yet, and returns all the author's posts.
func write(ctx context.Context, node *app.App, author auth.Caller, bodies []string) ([]int64, error) {
	written, err := postsOf(ctx, node, author)
	for _, body := range bodies[min(len(written), len(bodies)):] {
		if err == nil {
			err = publish(ctx, node, author, body)
		}
	}
	if err != nil {
		return nil, err
	}
	return postsOf(ctx, node, author)
}

func publish(ctx context.Context, node *app.App, author auth.Caller, body string) error {
	draft := post.Edit{Body: &body}
	for _, paper := range lanternColours[body] {
		draw := func(to io.Writer) error { return png.Encode(to, lanterns(paper)) }
		image, err := store[image.Store](node).Upload(ctx, author, draw)
		if err != nil {
			return err
		}
		draft.ImageIDs = append(draft.ImageIDs, image.ID)
	}
	_, err := store[post.Store](node).Create(ctx, author, draft, nil)
	return err
}

// postsOf returns the author's posts that are not reviews, the newest first.
func postsOf(ctx context.Context, node *app.App, author auth.Caller) (ids []int64, _ error) {
	found, err := store[post.Store](node).ByAuthors(ctx, firstPage(author.UserID))
	if err != nil {
		return nil, err
	}
	posts, err := store[post.Store](node).Get(ctx, page.IDs(found[0].Rows))
	for _, p := range posts {
		if p != nil && p.PlaceID == 0 {
			ids = append(ids, p.ID)
		}
	}
	return ids, err
}

func fund(ctx context.Context, node *app.App, who auth.Caller) error {
	_, err := store[wallet.Store](node).Credit(ctx, operator,
		wallet.Transfer{UserID: who.UserID, Amount: playMoney, IdempotencyKey: fmt.Sprintf("seed:%d", who.UserID)})
	return err
}

// addActivity has each member post, and follow and like those who joined later, so that the counts differ.
// The last two send packets, of which one is left open, and the first two talk under its post.
func addActivity(ctx context.Context, node *app.App, members []auth.Caller) error {
	var posts []int64
	for i, author := range members {
		var err error
		if posts, err = write(ctx, node, author, community[i].posts); err != nil {
			return err
		}
		if err := react(ctx, node, posts[0], members[:i]); err != nil {
			return err
		}
		for _, fan := range members[:i] {
			if err := store[follow.Store](node).Set(ctx, fan.UserID, author.UserID, true); err != nil {
				return err
			}
			for _, id := range posts {
				if _, err := store[reaction.Store](node).Likes.Put(ctx, fan, subject.Post.Ref(id), true); err != nil {
					return err
				}
			}
		}
	}
	if err := discuss(ctx, node, posts[len(posts)-1], members); err != nil {
		return err
	}
	open := redpacket.Draft{TotalAmount: 88_88, ShareCount: 8, Greeting: "恭喜发财"}
	if err := sendPacket(ctx, node, members[len(members)-1], open, members[:2]); err != nil {
		return err
	}
	emptied := redpacket.Draft{TotalAmount: 18_88, ShareCount: 3, Greeting: "For earplugs"}
	return sendPacket(ctx, node, members[len(members)-2], emptied, members[:3])
}

// sendPacket sends a lucky packet with the sender's first post.
func sendPacket(ctx context.Context, node *app.App, sender auth.Caller, draft redpacket.Draft, claimers []auth.Caller,
) error {
	posts, err := postsOf(ctx, node, sender)
	if err != nil {
		return err
	}
	draft.IdempotencyKey, draft.PostID = "seed", &posts[len(posts)-1]
	draft.Split, draft.Audience, draft.ExpiresInSeconds = redpacket.Lucky, redpacket.Anyone, 7*24*60*60
	packet, err := store[redpacket.Store](node).Send(ctx, sender, draft)
	if problem.Is(err, problem.IdempotencyConflict) { // it was sent with a post that has since been deleted
		return nil
	}
	for _, claimer := range claimers {
		if err == nil {
			_, err = store[redpacket.Store](node).Claim(ctx, claimer, packet.ID)
		}
	}
	return err
}

func store[S any](node *app.App) *S { return feature.Get[S](node.Features) }

func firstPage(id int64) []page.Ask {
	return []page.Ask{{ID: id, Request: page.Request{First: page.MaxSize}}}
}
