package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// A subject's events are throttled. The interval grows with its watchers, or notifying them would
	// leave the node no time for the writes.
	minInterval        = 250 * time.Millisecond
	maxInterval        = time.Second
	intervalPerWatcher = 100 * time.Microsecond

	// A burst is over once it has been silent for burstGaps of its usual gaps. Its last event then comes early.
	burstGaps = 8

	// longestGap is the most that one gap counts for, and the usual gap of a subject that is in no burst.
	longestGap = maxInterval / burstGaps

	retryAfter = time.Second
	readSize   = 1000
)

// Offer hands a watcher a subject's update, which it may have seen already. It must not block, and
// reports whether the update was new to the watcher.
type Offer func(update *Update) bool

// Feed tracks the watched subjects of one topic.
type Feed struct {
	read mirror.ReadFunc
	wake loop.Signal

	mu       sync.Mutex
	subjects map[int64]*subject
	stale    map[int64]*subject
}

type subject struct {
	watchers   map[*Offer]struct{}
	heard      int64 // the highest version in a notice
	offered    int64 // the highest version that the watchers were offered
	quietUntil time.Time

	// offeredAt is when the watchers last got news, and heardAt when the last notice came.
	offeredAt, heardAt time.Time
	usualGap           time.Duration // between notices: a moving average
}

func (s *subject) hear(version int64) {
	if version > s.heard {
		gap := min(time.Since(s.heardAt), longestGap)
		s.usualGap += (gap - s.usualGap) / 8
		s.heard, s.heardAt = version, time.Now()
	}
}

// dueAt returns when a subject that has changed may be read. During a burst a crowd waits twice as long, since
// the end of the burst brings the final count at once.
func (s *subject) dueAt() time.Time {
	silence := burstGaps * s.usualGap
	if silence > minInterval { // a trickle
		return s.quietUntil
	}
	rested, over := s.offeredAt.Add(minInterval), s.heardAt.Add(silence)
	if over.Before(rested) {
		return rested
	}
	return slices.MinFunc([]time.Time{over, s.offeredAt.Add(s.interval(2))}, time.Time.Compare)
}

func (s *subject) interval(times time.Duration) time.Duration {
	return min(max(times*time.Duration(len(s.watchers))*intervalPerWatcher, minInterval), times*maxInterval)
}

func newFeed(read mirror.ReadFunc) *Feed {
	return &Feed{read: read, wake: loop.NewSignal(), subjects: map[int64]*subject{}, stale: map[int64]*subject{}}
}

// Read returns the current state of subjects.
func (f *Feed) Read(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return f.read(ctx, asks)
}

// Watch offers each subject now, and again as it changes, until ctx ends. It registers before it
// reads, so that no change can fall between the two.
func (f *Feed) Watch(ctx context.Context, ids []int64, offer Offer) error {
	asks := make([]mirror.Ask, len(ids))
	f.mu.Lock()
	for i, id := range ids {
		s := f.subjects[id]
		if s == nil {
			s = &subject{watchers: make(map[*Offer]struct{}), usualGap: longestGap}
			f.subjects[id] = s
		}
		s.watchers[&offer] = struct{}{}
		asks[i] = mirror.Ask{ID: id, MinVersion: s.offered} // refresh will not offer that version again
	}
	f.mu.Unlock()
	context.AfterFunc(ctx, func() { f.leave(ids, &offer) })

	limited, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	states, err := f.read(limited, asks)
	if err != nil {
		return err
	}
	for i, id := range ids {
		offer(&Update{ID: id, Head: states[i].Head})
	}
	return nil
}

func (f *Feed) leave(ids []int64, watcher *Offer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, id := range ids {
		if s := f.subjects[id]; s != nil {
			delete(s.watchers, watcher)
			if len(s.watchers) == 0 {
				delete(f.subjects, id)
				delete(f.stale, id)
			}
		}
	}
}

func (f *Feed) hear(id, version int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if s := f.subjects[id]; s != nil && (version == 0 || version > s.offered) {
		s.hear(version)
		f.stale[id] = s
		f.wake.Set()
	}
}

func (f *Feed) reread() {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.Copy(f.stale, f.subjects)
	f.wake.Set()
}

func (f *Feed) run(ctx context.Context) {
	for ctx.Err() == nil {
		asks, wait := f.due()
		if len(asks) > 0 {
			f.refresh(ctx, asks)
			continue
		}
		select {
		case <-ctx.Done():
		case <-f.wake:
		case <-time.After(wait):
		}
	}
}

// due takes the stale subjects that may be read now, and says how long it is until the next one may.
func (f *Feed) due() (asks []mirror.Ask, wait time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	wait = time.Hour
	for id, s := range f.stale {
		if quiet := s.dueAt().Sub(now); quiet > 0 {
			wait = min(wait, quiet)
			continue
		}
		delete(f.stale, id)
		asks = append(asks, mirror.Ask{ID: id, MinVersion: s.heard})
		if len(asks) == readSize {
			break
		}
	}
	return asks, wait
}

func (f *Feed) refresh(ctx context.Context, asks []mirror.Ask) {
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	states, err := f.read(ctx, asks)

	f.mu.Lock()
	defer f.mu.Unlock()
	for i, ask := range asks {
		switch s := f.subjects[ask.ID]; {
		case s == nil:
		case err != nil:
			s.quietUntil = time.Now().Add(retryAfter)
			s.usualGap = longestGap // so that it is not tried early
			f.stale[ask.ID] = s
		case states[i].Version > s.offered:
			s.offered = states[i].Version
			update, news := &Update{ID: ask.ID, Head: states[i].Head}, false
			for offer := range s.watchers {
				news = (*offer)(update) || news
			}
			if news {
				s.offeredAt = time.Now()
				s.quietUntil = s.offeredAt.Add(s.interval(1))
			}
		}
	}
}
