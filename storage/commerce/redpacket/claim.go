package redpacket

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

const (
	expiryInterval = 250 * time.Millisecond
	expiryTimeout  = time.Second
)

// Outcome is the answer to a claim.
type Outcome struct {
	// State is the packet's afterwards. It is set on a refusal too, if the packet exists.
	State mirror.State

	Claim *Claim

	// Entry is set only if this very call moved the money.
	Entry *wallet.Entry

	refusal error
}

var (
	errNoPacket     = problem.In("id", problem.NotFound, "There is no red packet with that id.")
	errNotStarted   = problem.New(problem.NotStarted, "This red packet has not opened yet.")
	errWalletFull   = problem.New(problem.LimitReached.Because("WALLET_FULL"), "Your wallet can't hold any more.")
	errWalletClosed = problem.New(problem.NotAllowed.Because("ACCOUNT_DELETED"), "Your account has been deleted.")
	closedRefusals  = map[Status]error{
		Empty:   problem.New(problem.SoldOut, "Every share has been claimed."),
		Expired: problem.New(problem.Expired, "This red packet has expired."),
	}
)

// Claim gives the caller a share, or returns the one that they have.
func (s *Store) Claim(ctx context.Context, caller auth.Caller, packetID int64) (Outcome, error) {
	userID, err := caller.User()
	if err != nil || packetID == 0 {
		return Outcome{}, cmp.Or(err, errNoPacket)
	}
	packet, err := s.packets.One(ctx, packetID)
	if packet == nil || policy.Decide(policy.ViewerOf(caller), policy.LookUp, packet.Facts(), policy.Relation{}) != nil {
		return Outcome{}, cmp.Or(err, errNoPacket)
	}
	if s.Waiting(packet) {
		return Outcome{State: untouched}, errNotStarted
	}
	if state, tooLate := s.claimers.Gate(ctx, packetID, userID); tooLate != nil {
		return Outcome{State: state}, tooLate
	}
	follows, err := s.FollowsSenders(ctx, userID, []*Packet{packet})
	if err != nil {
		return Outcome{}, err
	}
	claim := request{ClaimKey: ClaimKey{packetID, userID}, packet: packet, follows: follows[0]}
	outcome, err := s.claimers.Join(ctx, packetID, claim)
	return outcome, cmp.Or(err, outcome.refusal)
}

// expireDue closes and refunds the packets that have expired. Every node runs it, since a periodic job
// would wait for the election of a leader after a crash; the packet's lock lets only one refund it.
//
// Each packet is a request of its own, so that one whose row is locked holds up no other. It does not
// wait long for such a one, which the next run finds again.
func (s *Store) expireDue(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, expiryTimeout)
	defer cancel()
	due, err := postgres.IDs(ctx, s.db, `
		SELECT id FROM red_packets WHERE status = 'OPEN' AND expires_at <= now() ORDER BY expires_at LIMIT $1`,
		postgres.BatchSize)
	if err != nil {
		return err
	}
	var closing errgroup.Group
	for _, id := range due {
		closing.Go(func() error {
			_, err := s.claimers.Join(ctx, id, request{ClaimKey: ClaimKey{PacketID: id}})
			return err
		})
	}
	return closing.Wait()
}
