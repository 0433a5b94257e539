// Package outbox is how features hear of each other without importing each other.
//
// A transaction records what was done. Each consumer picks the acts that concern it and turns them
// into tasks, which commit with the transaction and are worked off the request path, at least once.
// A task says where to look, and the consumer reads the current state there.
package outbox

import "slices"

// Kind is what was done.
type Kind uint8

// The kinds, with what Subject names.
const (
	Posted         Kind = iota + 1 // the post
	LikedPost                      // the post
	LikedComment                   // the comment
	Bookmarked                     // the post
	FollowedPost                   // the post
	FollowedUser                   // the user
	Commented                      // the post; a reply counts too
	Answered                       // the comment that a reply answers
	Claimed                        // the packet
	Refunded                       // the packet
	DeletedPost                    // the post
	DeletedComment                 // the comment
	ChangedPost                    // the post, of which the text or a badge has changed
	Bought                         // the voucher
	Parted                         // the other user, from whom a block now keeps User apart
)

// Act is one thing that a user did.
type Act struct {
	Kind          Kind
	Subject, User int64

	// Rank is the row's place among the subject's: its time in microseconds, or a claim's position.
	Rank int64

	// Undone says that the row was taken away.
	Undone bool

	// Version is that of the post, or of the subject's rows of this kind, after the act.
	Version int64

	// Comment is the one that was made or deleted, and Amount the money that moved.
	Comment, Amount int64

	// Imported says that it was done earlier, in another system, so nobody is to be told.
	Imported bool
}

// Subjects returns, each once, those of the acts of some kinds.
func Subjects(acts []Act, kinds ...Kind) (ids []int64) {
	for _, a := range acts {
		if slices.Contains(kinds, a.Kind) {
			ids = append(ids, a.Subject)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
