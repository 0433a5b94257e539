package resolvers

import (
	"errors"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

// public is the facts of a row that anyone may see, and that nobody owns.
func public[R any](*R) subject.Facts { return subject.Facts{} }

// permitted returns the rows, with nil in the place of each on which the policy refuses the caller an action.
// After an error it permits none.
func permitted[R any](b *builder, action policy.Action, rows []*R, factsOf func(*R) subject.Facts) []*R {
	facts := xslices.Map(rows, func(row *R) subject.Facts {
		if row == nil {
			return subject.Facts{Deleted: true}
		}
		return factsOf(row)
	})
	refusals := b.decide(action, facts, b.relations(action, facts))
	hiddenRoots := b.hiddenRoots(facts)
	kept := make([]*R, len(rows))
	for i, row := range rows {
		if refusals[i] == nil && !hiddenRoots[facts[i].Root.ID] && b.err == nil {
			kept[i] = row
		}
	}
	return kept
}

// ifVisible calls build if the policy lets the caller see a subject that has no root. It is for one whose
// facts a write has just read, and which therefore needs no row.
func ifVisible(b *builder, facts subject.Facts, relation policy.Relation, build func()) {
	if b.decide(policy.See, []subject.Facts{facts}, []policy.Relation{relation})[0] == nil && b.err == nil {
		build()
	}
}

// relations returns the caller's relation to the owner of each subject, as far as it matters to the action.
func (b *builder) relations(action policy.Action, facts []subject.Facts) []policy.Relation {
	relations := make([]policy.Relation, len(facts))
	if action == policy.LookUp || b.caller.UserID == 0 {
		return relations
	}
	var pairs []block.Pair
	var positions []int
	for i, f := range facts {
		if f.OwnerID != 0 && f.OwnerID != b.caller.UserID {
			pairs = append(pairs, block.Pair{UserID: b.caller.UserID, OtherID: f.OwnerID})
			positions = append(positions, i)
		}
	}
	for i, blocked := range load(b, blocksBetween, pairs) {
		relations[positions[i]].Blocked = blocked
	}
	return relations
}

// decide returns the policy's refusal, or nil, for each subject. It reads the caller's role only once it matters.
func (b *builder) decide(action policy.Action, facts []subject.Facts, relations []policy.Relation) []error {
	viewer := policy.ViewerOf(b.caller)
	knowsRole := viewer.UserID == 0
	refusals := make([]error, len(facts))
	for i, f := range facts {
		refusals[i] = policy.Decide(viewer, action, f, relations[i])
		if refusals[i] != nil && !f.Deleted && !knowsRole {
			viewer.Role = b.role(refusals[i])
			knowsRole = true
			refusals[i] = policy.Decide(viewer, action, f, relations[i])
		}
	}
	return refusals
}

// role returns the caller's role. The cached one will do to see past a block, but not to see what is private.
func (b *builder) role(refusal error) (role user.Role) {
	if errors.Is(refusal, policy.ErrBlocked) {
		if own := load(b, usersByID, []int64{b.caller.UserID})[0]; own != nil {
			role = own.Role
		}
	} else if b.err == nil {
		role, b.err = store[user.Store](b).CurrentRole(b.ctx, b.caller.UserID)
	}
	return role
}

// hiddenRoots returns the ids of the subjects' roots that are gone or not for the caller. So the comments of a
// deleted post go at once, before a task has erased them. Only posts are roots.
func (b *builder) hiddenRoots(facts []subject.Facts) map[int64]bool {
	var ids []int64
	for _, f := range facts {
		if f.Root.ID != 0 {
			ids = append(ids, f.Root.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	ids = xslices.Distinct(ids)
	hidden := make(map[int64]bool)
	for i, root := range permitted(b, policy.LookUp, load(b, postsByID, ids), (*post.Post).Facts) {
		hidden[ids[i]] = root == nil
	}
	return hidden
}
