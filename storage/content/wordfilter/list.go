// Package wordfilter owns the list of sensitive words and its exceptions, and masks text as it is written.
// Each node keeps them as automata, and builds those anew when the list's version rises.
package wordfilter

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

const (
	// MaxWords bounds the list, and also its exceptions.
	MaxWords  = 200_000
	maxLength = 64
	maxKey    = 2000 // bytes, which an index entry has room for

	refreshInterval = 250 * time.Millisecond
	wordsLogged     = 10
)

// Kind says which of the two lists is meant. Its fields name a table, and the column of word_list that counts its rows.
type Kind struct{ table, count string }

// The kinds. A Listed word is masked, unless it lies inside an Allowed one.
var (
	Listed  = Kind{"sensitive_words", "count"}
	Allowed = Kind{"allowed_words", "allowed_count"}
)

// KindOf returns Allowed or Listed.
func KindOf(allowed bool) Kind {
	if allowed {
		return Allowed
	}
	return Listed
}

// List is the installation's list.
type List struct {
	db     *postgres.DB
	filter atomic.Pointer[filter]

	mu      sync.Mutex // held by a refresh
	version int64
}

// Open reads the list.
func Open(ctx context.Context, db *postgres.DB) (*List, error) {
	l := &List{db: db, version: -1}
	return l, l.refresh(ctx)
}

// Parts implements feature.Store. Its loop follows other nodes' edits.
func (l *List) Parts() feature.Parts {
	return feature.Parts{
		Loops:  []loop.Loop{{Name: "sensitive words", Interval: refreshInterval, Step: l.refresh}},
		Checks: l.checks(),
	}
}

// refresh reads the version before the words, so an edit between the two only means another refresh.
func (l *List) refresh(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	var version int64
	err := l.db.QueryRow(ctx, `SELECT version FROM word_list WHERE id = 1`).Scan(&version)
	if err != nil || version == l.version {
		return err
	}
	listed, err := l.read(ctx, Listed)
	if err != nil {
		return err
	}
	allowed, err := l.read(ctx, Allowed)
	if err != nil {
		return err
	}
	l.filter.Store(newFilter(listed, allowed))
	l.version = version
	return nil
}

func (l *List) read(ctx context.Context, kind Kind) ([]string, error) {
	rows, _ := l.db.Query(ctx, `SELECT word FROM `+kind.table)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// Mask returns the text with one * for each character of a listed word.
func (l *List) Mask(written string) string { return l.filter.Load().mask(written) }

// checkedKey refuses what can't be listed.
func checkedKey(word string) (string, error) {
	if err := text.Required("the word", strings.TrimSpace(word), maxLength); err != nil {
		return "", err
	}
	key := keyOf(word)
	if len(key) > maxKey {
		return "", problem.New(problem.Invalid.Because("TOO_LONG").Max(maxKey),
			"the word is too long: at most %d bytes.", maxKey)
	}
	return key, nil
}

// Add lists the words that are not listed yet, and returns how many those were and the list's length.
func (l *List) Add(ctx context.Context, caller auth.Caller, kind Kind, words []string) (added, count int64, err error) {
	return l.edit(ctx, caller, kind, modlog.AddWords, +1, words, `
		INSERT INTO `+kind.table+` (word, key) SELECT * FROM unnest($1::text[], $2::text[])
		ON CONFLICT DO NOTHING RETURNING word`)
}

// Remove takes words off the list, in whatever form they were given, and returns as Add does.
func (l *List) Remove(
	ctx context.Context, caller auth.Caller, kind Kind, words []string,
) (removed, count int64, err error) {
	return l.edit(ctx, caller, kind, modlog.RemoveWords, -1, words, `
		DELETE FROM `+kind.table+` WHERE key = ANY ($2) AND $1::text[] IS NOT NULL RETURNING word`)
}

func (l *List) edit(
	ctx context.Context, caller auth.Caller, kind Kind, action modlog.Action, sign int64, words []string, sql string,
) (changed, count int64, err error) {
	if err := policy.Require(ctx, l.db, caller, policy.Moderate); err != nil {
		return 0, 0, err
	}
	if len(words) > MaxWords {
		return 0, 0, errFull
	}
	keys := make([]string, len(words))
	for i, word := range words {
		if keys[i], err = checkedKey(word); err != nil {
			return 0, 0, problem.Reword(problem.At("words", err), "In place %d, %v", i+1, err)
		}
	}
	err = l.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		err := tx.QueryRow(ctx, `SELECT `+kind.count+` FROM word_list WHERE id = 1 FOR NO KEY UPDATE`).Scan(&count)
		if err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, sql, xslices.Map(words, strings.TrimSpace), keys)
		affected, err := pgx.CollectRows(rows, pgx.RowTo[string])
		changed = int64(len(affected))
		if err != nil || changed == 0 {
			return err
		}
		count += sign * changed
		if count > MaxWords {
			return errFull
		}
		tx.Last().Queue(`UPDATE word_list SET version = version + 1, `+kind.count+` = $1 WHERE id = 1`, count)
		modlog.Record(tx, caller, modlog.Details{Action: action, Detail: summary(kind, affected)})
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	return changed, count, l.refresh(ctx)
}

var errFull = problem.In("words", problem.LimitReached.Because("LIST_FULL").Max(MaxWords),
	"The list holds at most %d words.", MaxWords)

func summary(kind Kind, words []string) string {
	detail := strings.Join(words[:min(len(words), wordsLogged)], ", ")
	if len(words) > wordsLogged {
		detail += fmt.Sprintf(" and %d more", len(words)-wordsLogged)
	}
	if kind == Allowed {
		return "allowed: " + detail
	}
	return detail
}

// Word is an entry of the list, as it was given.
type Word struct {
	ID   int64
	Word string
}

// Page lists the words for a moderator, the latest first. A word's rank is its id.
func (l *List) Page(ctx context.Context, caller auth.Caller, kind Kind, r page.Request) (page.Page[*Word], error) {
	if err := policy.Require(ctx, l.db, caller, policy.Moderate); err != nil {
		return page.Page[*Word]{}, err
	}
	words, err := postgres.Collect[Word](ctx, l.db, `
		SELECT id, word FROM `+kind.table+` WHERE id < $1 ORDER BY id DESC LIMIT $2`, r.Down().Rank, r.Limit())
	return page.Of(r, words), err
}

// checks returns the audit's check on the list.
func (l *List) checks() []audit.Check {
	return []audit.Check{audit.Rows{
		Name: "sensitive words", Noun: "list", Table: "word_list", Key: "id", Whole: true,
		Wrong: `
			SELECT id, format('it counts %s words and %s exceptions, and has %s and %s',
			       count, allowed_count, listed, allowed)
			FROM word_list, (SELECT count(*) AS listed FROM sensitive_words) AS a,
			     (SELECT count(*) AS allowed FROM allowed_words) AS b
			WHERE id BETWEEN $1::bigint AND $2::bigint AND (count, allowed_count) <> (listed, allowed)`,
		Repair: func(ctx context.Context, _ int64) error {
			return l.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
				tx.Last().Queue(`SELECT FROM word_list WHERE id = 1 FOR NO KEY UPDATE`)
				tx.Last().Queue(`
					UPDATE word_list
					SET version = version + 1, count = (SELECT count(*) FROM sensitive_words),
					    allowed_count = (SELECT count(*) FROM allowed_words)
					WHERE id = 1`)
				return nil
			})
		},
	}.On(l.db)}
}
