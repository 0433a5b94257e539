package mirror

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Change is what one transaction does to one collection, whose row it has locked. A batch applies
// its requests to it one by one, and then writes the net result: Removed first, then Added.
// It may name up to 3,000 members, since Lua passes at most 8,000 words to a command.
type Change struct {
	ID int64
	Head

	// Removed are members whose rows go, and Added those whose rows are new, each with its row's time.
	Removed, Added []page.Key

	mirror *Mirror
	from   int64
	since  map[int64]int64 // the time of each member that is known to be there
}

// Change starts from the head that the transaction read under the lock.
func (m *Mirror) Change(id int64, head Head) *Change {
	return &Change{ID: id, Head: head, mirror: m, from: head.Version}
}

// Found records that the member had a row, of that time, when the lock was taken.
func (c *Change) Found(member int64, at time.Time) {
	if c.since == nil {
		c.since = make(map[int64]int64)
	}
	c.since[member] = at.UnixMicro()
}

// Has reports whether the member is in the collection now. It knows only those that were Found or added.
func (c *Change) Has(member int64) bool {
	_, has := c.since[member]
	return has
}

// Add puts in a member that is not there.
func (c *Change) Add(member int64, at time.Time) {
	c.Found(member, at)
	c.Added = append(c.Added, page.Key{Rank: at.UnixMicro(), ID: member})
	c.Move(+1)
}

// Remove takes out a member that is there.
func (c *Change) Remove(member int64) {
	row := page.Key{Rank: c.since[member], ID: member}
	delete(c.since, member)
	if i := slices.Index(c.Added, row); i >= 0 {
		c.Added = slices.Delete(c.Added, i, i+1)
	} else {
		c.Removed = append(c.Removed, row)
	}
	c.Move(-1)
}

// Move adds to the count and raises the version. Each step has a version of its own, so that every
// request in a batch can be told the state that it left.
func (c *Change) Move(delta int64) {
	c.Count += delta
	c.Version++
}

// Changed reports whether there is anything to write.
func (c *Change) Changed() bool { return c.Version != c.from }

// Acts returns an act for each row that goes or comes: the member's, on the collection. They take the last
// of its versions, one each.
func (c *Change) Acts(kind outbox.Kind, imported bool) []outbox.Act {
	acts := make([]outbox.Act, 0, len(c.Removed)+len(c.Added))
	for i, row := range slices.Concat(c.Removed, c.Added) {
		acts = append(acts, outbox.Act{
			Kind: kind, Subject: c.ID, User: row.ID, Rank: row.Rank, Undone: i < len(c.Removed), Imported: imported,
			Version: c.Version - int64(len(c.Removed)+len(c.Added)-1-i),
		})
	}
	return acts
}

func (c *Change) delivery() delivery {
	removed := strings.Join(xslices.Map(page.IDs(c.Removed), c.mirror.member), " ")
	change := strconv.FormatInt(c.Version, 10) + "|" + removed + "|" + c.mirror.words(c.Added) + "|" + c.value()
	return delivery{c.mirror, c.ID, c.from, c.Version, change}
}

// Row is one that is to be imported into a Table. Without a time it gets the present one.
type Row struct {
	ID, Member int64
	At         time.Time
}

// Table names a table of (collection, member, time), and those three columns.
type Table struct {
	Name, ID, Member, At string
}

// QueueFound asks, after the statements that take the locks, which of these members have a row.
func (t Table) QueueFound(statements *pgx.Batch, ids, members []int64, each func(id, member int64, at time.Time)) {
	postgres.QueueEach(statements, func(row *struct {
		ID, Member int64
		At         time.Time
	}) {
		each(row.ID, row.Member, row.At)
	}, fmt.Sprintf(`
		SELECT * FROM unnest($1::bigint[], $2::bigint[]) AS ask (id, member),
		LATERAL (SELECT %s FROM %s WHERE %s = ask.id AND %s = ask.member LIMIT 1) AS found`, t.At, t.Name, t.ID, t.Member), ids, members)
}

// QueueRows writes the changes.
func (t Table) QueueRows(statements *pgx.Batch, changes []*Change) {
	remove := fmt.Sprintf(`DELETE FROM %s WHERE %s = $1 AND %s = $2`, t.Name, t.ID, t.Member)
	var ids, members []int64
	var times []time.Time
	for _, c := range changes {
		for _, removed := range c.Removed {
			statements.Queue(remove, c.ID, removed.ID)
		}
		for _, added := range c.Added {
			ids, members, times = append(ids, c.ID), append(members, added.ID), append(times, added.Time())
		}
	}
	statements.Queue(fmt.Sprintf(`INSERT INTO %s (%s, %s, %s) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::timestamptz[])`,
		t.Name, t.ID, t.Member, t.At), ids, members, times)
}

// NetHeads returns the ids, versions and counts of the changes, as columns.
func NetHeads(changes []*Change) (ids, versions, counts []int64) {
	for _, c := range changes {
		ids, versions, counts = append(ids, c.ID), append(versions, c.Version), append(counts, c.Count)
	}
	return ids, versions, counts
}
