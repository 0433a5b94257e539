package mirror

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/page"
)

// Change is what one transaction does to one collection, whose row it has locked. A batch applies
// its requests to it one by one, and then writes the net result: Removed first, then Added.
// It may name up to 3,000 members, since Lua passes at most 8,000 words to a command.
type Change struct {
	ID int64
	Head

	// Removed are members whose rows go. Added are members whose rows are new, with their times.
	Removed []int64
	Added   []page.Key

	mirror *Mirror
	from   int64
	has    map[int64]bool
}

// Change starts from the head that the transaction read under the lock.
func (m *Mirror) Change(id int64, head Head) *Change {
	return &Change{ID: id, Head: head, mirror: m, from: head.Version}
}

// QueueFound asks, after the statements that take the locks, which of these members have a row.
func (m *Mirror) QueueFound(statements *pgx.Batch, ids, members []int64, each func(id, member int64)) {
	storage.QueueEach(statements, func(row *struct{ ID, Member int64 }) { each(row.ID, row.Member) },
		`SELECT * FROM unnest($1::bigint[], $2::bigint[]) AS ask (id, member) WHERE (`+m.kind.Has+`)`, ids, members)
}

// Found records that the member had a row when the lock was taken.
func (c *Change) Found(member int64) { c.mark(member, true) }

// Has reports whether the member is in the collection now. It knows only those that were Found or added.
func (c *Change) Has(member int64) bool { return c.has[member] }

// Add puts in a member that is not there.
func (c *Change) Add(member int64, at time.Time) {
	c.mark(member, true)
	c.Added = append(c.Added, page.Key{Rank: at.UnixMicro(), ID: member})
	c.Move(+1)
}

// Remove takes out a member that is there.
func (c *Change) Remove(member int64) {
	c.mark(member, false)
	if i := slices.IndexFunc(c.Added, func(added page.Key) bool { return added.ID == member }); i >= 0 {
		c.Added = slices.Delete(c.Added, i, i+1)
	} else {
		c.Removed = append(c.Removed, member)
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

func (c *Change) mark(member int64, present bool) {
	if c.has == nil {
		c.has = make(map[int64]bool)
	}
	c.has[member] = present
}

func (c *Change) delivery() delivery {
	removed := strings.Join(storage.Column(c.Removed, c.mirror.member), " ")
	change := strconv.FormatInt(c.Version, 10) + "|" + removed + "|" + c.mirror.words(c.Added) + "|" + c.value()
	return delivery{c.mirror, c.ID, c.from, c.Version, change}
}

// QueueRows writes the changes to a table of (collection, member, time), whose columns are named.
func QueueRows(statements *pgx.Batch, changes []*Change, table, id, member, at string) {
	remove := fmt.Sprintf(`DELETE FROM %s WHERE %s = $1 AND %s = $2`, table, id, member)
	var ids, members []int64
	var times []time.Time
	for _, c := range changes {
		for _, removed := range c.Removed {
			statements.Queue(remove, c.ID, removed)
		}
		for _, added := range c.Added {
			ids, members, times = append(ids, c.ID), append(members, added.ID), append(times, added.Time())
		}
	}
	statements.Queue(fmt.Sprintf(`INSERT INTO %s (%s, %s, %s) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::timestamptz[])`,
		table, id, member, at), ids, members, times)
}

// NetHeads returns the ids, versions and counts of the changes, as columns.
func NetHeads(changes []*Change) (ids, versions, counts []int64) {
	for _, c := range changes {
		ids, versions, counts = append(ids, c.ID), append(versions, c.Version), append(counts, c.Count)
	}
	return ids, versions, counts
}
