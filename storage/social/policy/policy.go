// Package policy decides who may see and do what. Caches and mirrors are blind to the caller, and stores
// and resolvers only gather facts: every rule is in Decide, which is a pure function.
package policy

import (
	"slices"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/subject"
)

// Site is the operator's rules. The zero Site has the defaults.
type Site struct {
	// BackendPosts leaves making and editing posts to the admin token.
	BackendPosts bool

	// MembersOnly closes the site to visitors.
	MembersOnly bool

	// PublicExternalIDs shows users' external ids to all.
	PublicExternalIDs bool
}

// Viewer is who is asking. The zero Viewer is a visitor.
type Viewer struct {
	UserID int64
	Role   user.Role

	// Operator is the admin token, which is no user, and whose Role is Admin.
	Operator bool

	// Unconfirmed says that the site wants a confirmed address from this user, and has none.
	Unconfirmed bool

	// Site is needed only for the actions that its rules name.
	Site
}

// Action is what the viewer wants to do.
type Action uint8

// The actions on a subject, and then those on the site, which take no facts.
const (
	// See is to be shown a subject. LookUp is See where a block does not hide it: a user who is asked for
	// by name, one whom the viewer has had dealings with, or a root that only holds what is shown.
	See Action = iota
	LookUp

	// Browse is See where the viewer has not asked for the subject or its owner: in a feed, a list of the site's
	// or a notification. SeeLists is to be shown a user's posts, followers and whom they follow.
	Browse
	SeeLists

	// SeeProfile is to be shown a user's bio and avatar.
	SeeProfile

	// SeeExternalID is to be shown the id by which the app knows a user, or to find users by theirs.
	SeeExternalID

	// Interact is to like, bookmark, follow, comment or send a message, and Withdraw to take a like or the like back.
	Interact
	Withdraw

	// Follow is Interact for following a user without asking them.
	Follow

	Edit
	Delete

	// Attach is to put a red packet on a post.
	Attach
	Claim

	// Serve is to list, find and redeem a place's orders.
	Serve

	// Report is to complain of a subject. No block stops it, or blocking would be a way to escape it.
	Report

	// Suspend and ClearProfile take a higher role than the user's own.
	Suspend
	ClearProfile

	// Enter is to read anything at all.
	Enter

	// Publish is to write anything that others will read, and WritePost is Publish for a post.
	Publish
	WritePost

	// Exceed is to do more than a user's allowances.
	Exceed
	Moderate
	Administer
	Operate
)

// Relation is what stands between the viewer and the subject's owner.
type Relation struct {
	// Blocked says that either has blocked the other.
	Blocked bool

	// Follows says that the viewer follows the owner. For a claim, they must have since it was sent.
	Follows bool

	// Muted says that the viewer has muted the owner.
	Muted bool
}

// The refusals that callers tell apart. ErrBlocked does not say who has blocked whom.
var (
	ErrNotFound = problem.New(problem.NotFound, "There is nothing with that id.")
	ErrBlocked  = problem.New(problem.NotAllowed.Because("BLOCKED"), "One of you has blocked the other.")
	ErrMuted    = problem.New(problem.NotFound, "You have muted that user.")
	ErrMustAsk  = problem.New(problem.NotAllowed.Because("APPROVAL_NEEDED"), "That user approves their followers.")
)

var (
	errNotInAudience = problem.New(problem.NotAllowed.Because("FOLLOWERS_ONLY"),
		"This red packet is for the sender's followers.")
	errNotNamed = problem.New(problem.NotAllowed.Because("RECIPIENTS_ONLY"),
		"This red packet is for those whom you named.")
	errNotStaff     = problem.New(problem.Forbidden, "This is for the place's staff, and for admins.")
	errBackendPosts = problem.New(problem.NotAllowed.Because("POSTING_CLOSED"), "Only the site itself posts here.")
	errOwnReport    = problem.In("id", problem.Invalid.Because("ONESELF"),
		"You can't report yourself, or what you wrote.")
	errUnconfirmed = problem.New(problem.NotActivated,
		"Confirm an email address first: open the link that was sent to it.")
)

// Decide returns nil if the viewer may do the action, and otherwise the refusal. A higher role is never
// refused what a lower one is allowed, so a role need be read only after a refusal.
func Decide(v Viewer, action Action, s subject.Facts, r Relation) error {
	switch action {
	case Enter:
		if v.MembersOnly {
			return v.caller().Known()
		}
		return nil
	case See, LookUp, Browse, SeeLists, SeeProfile:
		return decideRead(v, action, s, r)
	case SeeExternalID:
		if v.PublicExternalIDs || v.owns(s) {
			return nil
		}
		return requireOperator(v)
	case Operate:
		return requireOperator(v)
	case Interact, Withdraw, Follow, Edit, Attach, Claim, Report, Publish, WritePost:
		if _, err := v.caller().User(); err != nil {
			return err
		}
	default:
		if err := v.caller().Known(); err != nil {
			return err
		}
	}
	return decideWrite(v, action, s, r)
}

func decideRead(v Viewer, action Action, s subject.Facts, r Relation) error {
	switch {
	case s.Deleted || !v.sees(visibility(action, s), s, r):
		return ErrNotFound
	case action == SeeProfile && s.OwnerSuspended && v.Role < user.Moderator:
		return ErrNotFound
	case action == Browse && r.Muted:
		return ErrMuted
	case (action == See || action == Browse) && r.Blocked && v.Role < user.Moderator:
		return ErrBlocked
	}
	return nil
}

func decideWrite(v Viewer, action Action, s subject.Facts, r Relation) error {
	switch {
	case action == WritePost && v.BackendPosts:
		return errBackendPosts
	case (action == Publish || action == WritePost) && v.Unconfirmed:
		return errUnconfirmed
	case action == Moderate || action == Exceed:
		return requireRole(v, user.Moderator)
	case action == Administer:
		return requireRole(v, user.Admin)
	case action == Serve && (v.Role == user.Admin || v.isNamed(s)):
		return nil
	case action == Serve:
		return errNotStaff
	case action == Suspend:
		return requireRank(v, s, "userId")
	case action == ClearProfile:
		return requireRank(v, s, "id")
	case action == Delete && (v.owns(s) || v.Role >= user.Moderator):
		return nil // also if it is deleted, so that a retry succeeds
	case s.Deleted || !v.sees(visibility(action, s), s, r):
		return ErrNotFound
	case action == Report && v.owns(s):
		return errOwnReport
	case action == Attach && s.OwnerID == 0 && v.Role >= user.Moderator:
		return nil // a post without an author is the site's
	case (action == Edit || action == Delete || action == Attach) && !v.owns(s):
		return problem.In("id", problem.NotAllowed.Because("NOT_YOURS"), "That is someone else's %s.", s.Kind)
	case (action == Interact || action == Follow || action == Claim) && r.Blocked:
		return ErrBlocked
	case action == Follow && s.OwnerPrivate && !r.Follows:
		return ErrMustAsk
	case action == Claim && s.Audience == subject.NamedOnly && !v.isNamed(s):
		return errNotNamed
	case action == Claim && !v.in(s.Audience, s, r):
		return errNotInAudience
	}
	return nil
}

// visibility returns who may see the subject, or for SeeLists its lists.
func visibility(action Action, s subject.Facts) subject.Circle {
	if s.OwnerPrivate && (s.Kind == subject.Post || action == SeeLists) {
		return max(s.Visibility, subject.Followers)
	}
	return s.Visibility
}

// DependsOnFollow reports whether Decide needs Relation.Follows to say who may read a subject.
func DependsOnFollow(action Action, s subject.Facts) bool {
	return visibility(action, s) == subject.Followers
}

// sees is in, except that moderators see what followers do, since they must be able to judge it.
func (v Viewer) sees(circle subject.Circle, s subject.Facts, r Relation) bool {
	return v.in(circle, s, r) || circle == subject.Followers && v.Role >= user.Moderator
}

func (v Viewer) caller() auth.Caller { return auth.Caller{UserID: v.UserID, Operator: v.Operator} }

func (v Viewer) owns(s subject.Facts) bool { return v.UserID != 0 && v.UserID == s.OwnerID }

func (v Viewer) isNamed(s subject.Facts) bool { return slices.Contains(s.Named, v.UserID) }

func (v Viewer) in(circle subject.Circle, s subject.Facts, r Relation) bool {
	switch {
	case v.isNamed(s):
		return true
	case circle == subject.NamedOnly:
		return false
	case circle == subject.OtherModerators:
		return v.Role >= user.Moderator && !v.owns(s)
	}
	return circle == subject.Everyone || v.owns(s) ||
		circle == subject.Followers && r.Follows ||
		circle == subject.OwnerAndAdmins && v.Role == user.Admin ||
		circle == subject.OwnerAndOperator && v.Operator
}

func requireRole(v Viewer, least user.Role) error {
	if v.Role < least {
		return problem.New(problem.Forbidden, "This needs the role %s.", least)
	}
	return nil
}

// requireRank requires a moderator who outranks the owner. Field names the owner's id in the refusal.
func requireRank(v Viewer, s subject.Facts, field string) error {
	if v.Role >= user.Moderator && !v.Operator && v.Role <= s.OwnerRole {
		return problem.In(field, problem.NotAllowed.Because("OUTRANKED"),
			"That takes a higher role than the user's own.")
	}
	return requireRole(v, user.Moderator)
}

func requireOperator(v Viewer) error {
	switch {
	case v.Operator:
		return nil
	case v.UserID == 0:
		return problem.New(problem.Unauthenticated, "This needs the admin token.")
	}
	return problem.New(problem.Forbidden, "This needs the admin token.")
}
