package user

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
)

// claimsOf returns a hash for each way to read a username. Two names look alike if they share one.
//
// One skeleton would not do, since a name ignores letter case and its look does not. Ian looks like lan, and
// is the same name as ian, yet ian and Lan are two people.
func claimsOf(username string) []int64 {
	username = strings.TrimSpace(username)
	return xslices.Distinct([]int64{
		claimHash("as written", text.Skeleton(username)),
		claimHash("any case", caselessSkeleton(text.Digits(usernameKey(username)))),
		claimHash("any case", caselessSkeleton(lowerCapitalI(username))),
	})
}

func caselessSkeleton(name string) string { return text.Skeleton(usernameKey(text.Skeleton(name))) }

// lowerCapitalI writes i for each I, of any script, that stands where a reader expects a capital. The others
// pass for l.
func lowerCapitalI(name string) string {
	allCapitals := !strings.ContainsFunc(name, unicode.IsLower)
	inWord := false
	return strings.Map(func(r rune) rune {
		expected := allCapitals || !inWord
		inWord = unicode.IsLetter(r)
		if expected && unicode.IsUpper(r) && text.Skeleton(string(r)) == "l" {
			return 'i'
		}
		return r
	}, name)
}

func claimHash(reading, skeleton string) int64 {
	sum := sha256.Sum256([]byte(reading + ":" + skeleton))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Claims returns the hashes in username_claims that the draft's username needs to be free.
func (d *Draft) Claims() []int64 { return claimsOf(d.Username) }

// QueueNameLocks serializes the transactions that create look-alikes. It goes before their QueueCreate.
// No unique index can do this, because users from before the rule may look alike.
func QueueNameLocks(statements *pgx.Batch, drafts []Draft) {
	var claims []int64
	for _, draft := range drafts {
		claims = append(claims, draft.Claims()...)
	}
	statements.Queue(`SELECT pg_advisory_xact_lock(hash) FROM unnest($1::bigint[]) AS hash`, xslices.Distinct(claims))
}

func queueClaims(statements *pgx.Batch, userID int64, claims []int64) {
	statements.Queue(`INSERT INTO username_claims SELECT unnest($1::bigint[]), $2 ON CONFLICT DO NOTHING`, claims,
		userID)
}

// queueHold keeps a deleted user's name from others, by hashes that no longer say whose it was.
func queueHold(statements *pgx.Batch, userID int64, username string) {
	claims := claimsOf(username)
	queueClaims(statements, 0, claims)
	statements.Queue(`DELETE FROM username_claims WHERE hash = ANY ($1) AND user_id = $2`, claims, userID)
}
