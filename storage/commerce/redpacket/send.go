package redpacket

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/content/audience"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	maxShares        = 1_000_000
	maxGreeting      = 64
	maxExpirySeconds = 7 * 24 * 60 * 60
	maxDaysAhead     = 30
)

// Draft is a packet that is yet to be sent.
type Draft struct {
	IdempotencyKey   string
	TotalAmount      int64
	ShareCount       int64
	Split            Split
	Audience         Audience
	Greeting         string
	PostID           *int64
	ExpiresInSeconds int64
	StartsAt         *time.Time
	RecipientIDs     []int64

	// Post, in place of PostID, is made with the packet.
	Post NewPost
}

// NewPost is a post of the sender's that has passed its checks.
type NewPost interface {
	Input() []any
	Insert(ctx context.Context, tx *postgres.Tx) (id int64, err error)
}

var errNoPost = problem.In("postId", problem.NotFound, "There is no post with that id.")

func (d Draft) check() error {
	if err := wallet.CheckAmount("totalAmount", d.TotalAmount); err != nil {
		return err
	}
	switch {
	case d.ShareCount < 1 || d.ShareCount > maxShares:
		return problem.In("shareCount", problem.Outside(1, maxShares), "shareCount must be from 1 to %d.", maxShares)
	case d.TotalAmount < d.ShareCount:
		return problem.In("totalAmount", problem.Invalid.Because("TOO_LITTLE_FOR_SHARES"),
			"totalAmount must give each of the %d shares at least 1.", d.ShareCount)
	case d.Split == Equal && d.TotalAmount%d.ShareCount != 0:
		return problem.In("totalAmount", problem.Invalid.Because("UNEVEN_SHARES"),
			"For an EQUAL split, totalAmount must be a multiple of shareCount.")
	case d.ExpiresInSeconds < 1 || d.ExpiresInSeconds > maxExpirySeconds:
		return problem.In("expiresInSeconds", problem.Outside(1, maxExpirySeconds),
			"expiresInSeconds must be from 1 to %d (7 days).", maxExpirySeconds)
	case d.PostID != nil && d.Post != nil:
		return problem.In("post", problem.Invalid.Because("CONFLICTING_INPUT"), "Give post or postId, not both.")
	case d.PostID != nil && *d.PostID == 0:
		return errNoPost
	}
	return cmp.Or(d.checkRecipients(), text.Optional("greeting", d.Greeting, maxGreeting))
}

// input is what a retry must repeat.
func (d Draft) input() []any {
	input := []any{d.TotalAmount, d.ShareCount, d.Split, d.Audience, d.Greeting, d.PostID, d.ExpiresInSeconds}
	if d.Post != nil {
		input = append(input, d.Post.Input())
	}
	if d.StartsAt != nil {
		input = append(input, d.StartsAt.UnixMicro())
	}
	if d.Audience == Recipients {
		input = append(input, xslices.Distinct(d.RecipientIDs))
	}
	return input
}

// Send moves money from the caller's wallet into a new packet.
func (s *Store) Send(ctx context.Context, caller auth.Caller, d Draft) (*Packet, error) {
	senderID, err := s.rules.Admit(ctx, caller, policy.Publish)
	if err = cmp.Or(err, d.check()); err != nil {
		return nil, err
	}
	call := idempotency.Call{
		CallerID: senderID, Mutation: "sendRedPacket", Key: &d.IdempotencyKey, MovesMoney: true, Input: d.input(),
	}
	d.Greeting = s.words.Mask(d.Greeting)
	var id int64
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) (err error) {
		d := d // this may run again
		id, err = idempotency.Once(ctx, tx, call, func() (int64, error) {
			if d.Post != nil {
				postID, err := d.Post.Insert(ctx, tx)
				if err != nil {
					return 0, problem.Under("post", err)
				}
				d.PostID = &postID
			}
			id, err := s.insert(ctx, tx, senderID, d)
			if err == nil {
				err = s.fund(ctx, tx, senderID, id, d.TotalAmount)
			}
			if err == nil && d.Audience == Recipients {
				err = s.address(ctx, tx, senderID, id, d.RecipientIDs)
			}
			return id, err
		})
		if d.PostID != nil {
			s.onPost.Invalidate(tx, *d.PostID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.packets.One(ctx, id)
}

func (s *Store) insert(ctx context.Context, tx *postgres.Tx, senderID int64, d Draft) (id int64, err error) {
	if d.StartsAt != nil && d.StartsAt.Sub(s.db.Now()).Abs() > maxDaysAhead*24*time.Hour {
		return 0, problem.In("startsAt", problem.Invalid.Because("TOO_FAR_AHEAD").Max(maxDaysAhead),
			"startsAt must be within %d days of now.", maxDaysAhead)
	}
	if d.PostID != nil {
		if err := checkPost(ctx, tx, senderID, *d.PostID); err != nil {
			return 0, err
		}
	}
	var seed []byte
	if d.Split == Lucky {
		seed = make([]byte, 32)
		_, _ = rand.Read(seed) // never fails
	}
	err = tx.QueryRow(ctx, `
		INSERT INTO red_packets (sender_id, post_id, greeting, split, audience, total_amount, share_count, seed,
		    created_at, starts_at, expires_at)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, statement_timestamp(), start, start + $9::bigint * interval '1 second'
		FROM greatest($10, statement_timestamp()) AS start
		ON CONFLICT (post_id) DO NOTHING
		RETURNING id`,
		senderID, d.PostID, d.Greeting, d.Split, d.Audience, d.TotalAmount, d.ShareCount, seed, d.ExpiresInSeconds,
		d.StartsAt).
		Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = problem.In("postId", problem.Taken.Because("IN_USE"), "That post has a red packet already.")
	}
	return id, err
}

// checkPost refuses a post that the sender may not put a packet on.
func checkPost(ctx context.Context, tx *postgres.Tx, senderID, postID int64) error {
	facts := subject.Facts{Ref: subject.Post.Ref(postID), Deleted: true}
	err := tx.QueryRow(ctx, `SELECT author_id, deleted_at IS NOT NULL FROM posts WHERE id = $1`, postID).
		Scan(&facts.OwnerID, &facts.Deleted)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	refusal := audience.Check(ctx, tx, auth.Caller{UserID: senderID}, policy.Attach, facts)
	return problem.At("postId", policy.OrNotFound(refusal, errNoPost))
}

func (s *Store) fund(ctx context.Context, tx *postgres.Tx, senderID, packetID, amount int64) error {
	sender, escrow := wallet.Of(senderID), wallet.Escrow(packetID)
	var opening, noting pgx.Batch
	wallet.Open(&opening, escrow)
	book, err := s.wallets.Lock(ctx, tx, &opening, sender, escrow)
	if err != nil {
		return err
	}
	if balance, _ := book.Balance(sender); balance < amount {
		return wallet.Insufficient("totalAmount", balance)
	}
	book.Post(escrow, wallet.PacketSent, amount, packetID)
	entry := book.Post(sender, wallet.PacketSent, -amount, packetID)
	noting.Queue(`UPDATE red_packets SET entry_version = $2 WHERE id = $1`, packetID, entry.Version)
	return book.Save(ctx, &noting)
}
