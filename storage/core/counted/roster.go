// Package counted is what likes, bookmarks and the followers of posts have in common: for each subject,
// the users who have put their name to it.
//
// A user is on a subject's roster at most once, and does not join it across a block with its owner.
// The count equals the rows, and moves in the transaction that moves them.
package counted

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Kind describes a family of rosters.
type Kind struct {
	// Name is the mirror's, and Noun what the audit calls a row.
	Name, Noun string

	// Subjects has the columns of like_subjects. Rows has subject_id, user_id and the time At.
	Subjects, Rows, At string

	// Open, if set, makes the missing rows of the subjects $1, in the order of their ids.
	Open string

	// Act is SQL on a subject's row for the act.Kind of joining it.
	Act string

	// Live has changes announced on the bus, under Name.
	Live bool

	// NoSubject is the answer for a subject that is not there.
	NoSubject error

	// Tally, if set, keeps a total for the owners. It adds its own locks after those of the subjects,
	// and returns what is to be told each owner's gain.
	Tally func(statements *pgx.Batch, subjectIDs []int64) func(tx *postgres.Tx, gains map[int64]int64) []*mirror.Change
}

// Roster is all the rosters of one kind.
type Roster struct {
	kind    Kind
	db      *postgres.DB
	acts    *outbox.Log
	mirrors *mirror.Registry
	members *mirror.Mirror
	table   mirror.Table
	writes  *postgres.GroupCommit[request, result]
}

// New returns the rosters of a kind.
func New(db *postgres.DB, mirrors *mirror.Registry, acts *outbox.Log, kind Kind) *Roster {
	r := &Roster{kind: kind, db: db, acts: acts, mirrors: mirrors, table: mirror.Table{Name: kind.Rows, ID: "subject_id", Member: "user_id", At: kind.At}}
	r.members = mirrors.Add(mirror.Kind{
		Name:    kind.Name,
		Head:    `SELECT version, count, '' FROM ` + kind.Subjects + ` WHERE id = ask.id`,
		Has:     `SELECT true FROM ` + kind.Rows + ` WHERE subject_id = ask.id AND user_id = ask.member`,
		Members: `SELECT user_id FROM ` + kind.Rows + ` WHERE subject_id = $1`,
		Live:    kind.Live,
	})
	r.writes = postgres.NewGroupCommit(db, kind.Name, r.apply)
	return r
}

// States returns each subject's count and version, and whether the ask's member is on its roster.
func (r *Roster) States(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return r.members.Read(ctx, asks)
}

// Newest lists the users of each subject, the latest to join first.
func (r *Roster) Newest(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{Rows: r.listSQL("subject_id", "user_id"), ByTime: true}.Read(ctx, r.db, asks)
}

// Earliest lists the users of each subject, in the order in which they joined.
func (r *Roster) Earliest(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{Rows: r.listSQL("subject_id", "user_id"), ByTime: true, Rising: true}.Read(ctx, r.db, asks)
}

// Joined lists the subjects that a user has joined, the latest first. Which is SQL on a subject's row.
func (r *Roster) Joined(ctx context.Context, userID int64, which string, request page.Request) (page.Page[page.Key], error) {
	return page.Lists{
		Rows:   r.listSQL("user_id", "subject_id") + ` AND (SELECT ` + which + ` AND NOT retired FROM ` + r.kind.Subjects + ` WHERE id = subject_id)`,
		ByTime: true,
	}.One(ctx, r.db, userID, request)
}

func (r *Roster) listSQL(of, lists string) string {
	return fmt.Sprintf(`SELECT %[1]s AS rank, %[2]s AS id FROM %[3]s WHERE %[4]s = ask.id AND %[1]s > '-infinity'`, r.kind.At, lists, r.kind.Rows, of)
}

// Checks returns the audit's checks.
func (r *Roster) Checks() []audit.Check {
	k := r.kind
	return []audit.Check{
		audit.Rows{
			Name: k.Noun + " counts", Noun: "subject", Table: k.Subjects, Key: "id",
			Wrong: fmt.Sprintf(`
				SELECT id, concat('its count is ', count, ', and it has ', actual, ' %ss')
				FROM %s, LATERAL (SELECT count(*) AS actual FROM %s WHERE subject_id = id) AS counted
				WHERE id BETWEEN $1 AND $2 AND count <> actual`, k.Noun, k.Subjects, k.Rows),
			Repair: r.members.Recount(
				`SELECT FROM `+k.Subjects+` WHERE id = $1 FOR NO KEY UPDATE`,
				`UPDATE `+k.Subjects+` SET version = version + 1, count = (SELECT count(*) FROM `+k.Rows+` WHERE subject_id = $1) WHERE id = $1`),
		}.On(r.db),
		audit.Orphans(k.Noun+"s", "subject", k.Rows, "subject_id", `SELECT true FROM `+k.Subjects+` WHERE id = child.key`).On(r.db),
	}
}
