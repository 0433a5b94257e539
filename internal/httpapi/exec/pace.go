package exec

import (
	"time"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/loop"
)

// begin waits until the caller can pay for another event, and the node has room for it.
func (s *subscription) begin() error {
	c := &s.executor.capacity
	if err := s.acquire(c.events); err != nil {
		return err
	}
	err := s.pay()
	if err == nil && s.operation.weight.heavy() {
		err = s.acquire(c.heavyEvents)
	}
	if err != nil {
		c.events.Release(s.key, 1)
		return err
	}
	s.began = time.Now()
	return nil
}

func (s *subscription) acquire(slots *fair.Semaphore) error {
	if slots.TryAcquire(s.key, 1) {
		return nil
	}
	s.worker.Detach()
	return slots.Acquire(s.ctx, s.key, 1)
}

func (s *subscription) pay() error {
	for s.allowance != nil {
		wait := s.executor.Limiter.TakeLocally(*s.allowance, min(int(s.operation.weight.cost), s.allowance.N))
		if wait == 0 {
			break
		}
		s.worker.Detach()
		if !loop.Sleep(s.ctx, wait) {
			return s.ctx.Err()
		}
	}
	return nil
}

// finish frees what an event has held.
func (s *subscription) finish() {
	s.releaseSlots()
	s.answer.Reset()
	s.answer.Lease.Release()
}

// releaseSlots lets the next event be built. A heavy event's slot stays taken for as long again as it was
// used, so that such events leave the processors to requests half of the time.
func (s *subscription) releaseSlots() {
	if s.began.IsZero() {
		return
	}
	c := &s.executor.capacity
	c.events.Release(s.key, 1)
	if s.operation.weight.heavy() {
		time.AfterFunc(min(time.Since(s.began), time.Second), func() { c.heavyEvents.Release(s.key, 1) })
	}
	s.began = time.Time{}
}
