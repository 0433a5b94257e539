package reaction

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/subject"
)

// A member of a subject's set of reactions is a user's id, with an emoji's number in its low bits. So one
// row holds all of the subject's counts, and one command reads all of a viewer's emoji.
const (
	emojiBits = 10
	emojiMask = 1<<emojiBits - 1
)

// Emoji is one that the site offers.
type Emoji struct {
	Number int64
	Text   string
}

// With returns a number for the pair of this emoji and a user's or a subject's id.
func (e Emoji) With(id int64) int64 { return id<<emojiBits | e.Number }

// NumberEmoji returns the site's list with numbers, and gives one to each emoji that is new.
func NumberEmoji(ctx context.Context, db *postgres.DB, list []string) (numbered []Emoji, _ error) {
	if len(list) == 0 {
		return nil, nil
	}
	bare := xslices.Map(list, text.BareEmoji)
	err := db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		var statements pgx.Batch
		statements.Queue(`SELECT pg_advisory_xact_lock(hashtext('emoji'), 0)`)
		statements.Queue(`
			INSERT INTO emoji SELECT (SELECT coalesce(max(id), 0) FROM emoji) + row_number() OVER (), listed
			FROM unnest($1::text[]) AS listed WHERE listed NOT IN (SELECT emoji FROM emoji)`, bare)
		numbered = make([]Emoji, len(list))
		postgres.QueueEach(&statements, func(e *Emoji) {
			place := slices.Index(bare, e.Text)
			numbered[place] = Emoji{Number: e.Number, Text: list[place]}
		}, `SELECT id, emoji FROM emoji WHERE emoji = ANY ($1)`, bare)
		return tx.Send(ctx, &statements)
	})
	if err != nil {
		return nil, fmt.Errorf("store RENAO_REACTIONS (a site can offer %d emoji in all its life): %w", emojiMask, err)
	}
	return numbered, nil
}

// React gives one of the site's emoji to a subject, or takes it back.
func (s *Store) React(
	ctx context.Context, caller auth.Caller, target subject.Ref, emoji string, on bool,
) (Outcome, error) {
	if _, err := caller.User(); err != nil {
		return Outcome{}, err
	}
	bare := text.BareEmoji(emoji)
	place := slices.IndexFunc(s.Emoji, func(e Emoji) bool { return text.BareEmoji(e.Text) == bare })
	if place < 0 {
		return Outcome{}, problem.In("emoji", problem.Invalid.Because("UNKNOWN_EMOJI"),
			"emoji must be one of those that reactionEmoji lists.")
	}
	return s.reactions.put(ctx, caller, target, s.Emoji[place], on)
}

// Reactions returns each subject's Tally as its note, and whether the ask's member, an Emoji.With a user, is there.
func (s *Store) Reactions(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.reactions.sets.Set.Read(ctx, asks)
}

// Reactors lists who has given an emoji to a subject, the latest first. Each ask's id is an Emoji.With a subject.
func (s *Store) Reactors(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{ByTime: true, Rows: fmt.Sprintf(`
		SELECT reacted_at AS rank, user_id AS id FROM reactions
		WHERE subject_id = ask.id >> %d AND emoji_id = ask.id & %d AND reacted_at > '-infinity'`, emojiBits, emojiMask),
	}.Read(ctx, s.db, asks)
}

// Tally is a subject's count of each emoji, by number.
type Tally map[int64]int64

// ReadTally reads the note of a set of reactions.
func ReadTally(note string) Tally {
	tally := make(Tally)
	for entry := range strings.FieldsSeq(note) {
		number, count, _ := strings.Cut(entry, ":")
		key, _ := strconv.ParseInt(number, 10, 64)
		tally[key], _ = strconv.ParseInt(count, 10, 64)
	}
	return tally
}

// note writes the tally as tallySQL does.
func (t Tally) note() string {
	var entries []string
	for _, number := range slices.Sorted(maps.Keys(t)) {
		if t[number] > 0 {
			entries = append(entries, strconv.FormatInt(number, 10)+":"+strconv.FormatInt(t[number], 10))
		}
	}
	return strings.Join(entries, " ")
}

func tallySQL(subjectID string) string {
	return `(
		SELECT coalesce(string_agg(emoji_id || ':' || count, ' ' ORDER BY emoji_id), '')
		FROM (SELECT emoji_id, count(*) FROM reactions WHERE subject_id = ` + subjectID + ` GROUP BY emoji_id) AS tally)`
}

// reactionsEraser takes away a deleted user's reactions, those with an emoji that is off the list too.
func (s *Store) reactionsEraser() feature.Eraser {
	return feature.Eraser{
		Name: "reactions",
		Find: fmt.Sprintf(`
			SELECT subject_id << %d | emoji_id FROM reactions WHERE user_id = $user AND user_id > 0`, emojiBits),
		Erase: func(ctx context.Context, userID int64, pairs []int64) error {
			known, err := postgres.Collect[Emoji](ctx, s.db, `SELECT id, emoji FROM emoji`)
			if err != nil {
				return err
			}
			texts := make(map[int64]string)
			for _, e := range known {
				texts[e.Number] = e.Text
			}
			for _, e := range s.Emoji {
				texts[e.Number] = e.Text
			}
			_, err = s.reactions.writes.Apply(ctx, xslices.Map(pairs, func(pair int64) request {
				emoji := Emoji{Number: pair & emojiMask, Text: texts[pair&emojiMask]}
				return request{subjectID: pair >> emojiBits, userID: userID, emoji: emoji, sweeping: true}
			}))
			return err
		},
	}
}
