package mirror

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage/core/redis"
)

// deliverJob has a line for each delivery: "kind id from to change". It is one string because River
// indexes every key and value in a job's arguments, which for a batch costs as much as its rows.
type deliverJob struct {
	Changes string `json:"changes"`
}

func (deliverJob) Kind() string { return "mirror.deliver" }

var errUnknownChange = errors.New("the job holds a change that this release does not know")

func (d delivery) appendLine(lines []byte) []byte {
	return fmt.Appendf(lines, "%s %d %d %d %s\n", d.mirror.kind.Name, d.id, d.from, d.to, d.change)
}

func (r *Registry) parseLine(line string) (delivery, error) {
	words := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 5)
	if len(words) != 5 || r.kinds[words[0]] == nil {
		return delivery{}, errUnknownChange
	}
	id, badID := strconv.ParseInt(words[1], 10, 64)
	from, badFrom := strconv.ParseInt(words[2], 10, 64)
	to, badTo := strconv.ParseInt(words[3], 10, 64)
	return delivery{r.kinds[words[0]], id, from, to, words[4]}, errors.Join(badID, badFrom, badTo)
}

func (r *Registry) redeliver(ctx context.Context, job *river.Job[deliverJob]) error {
	if r.redis.LeftToOthers() {
		return river.JobSnooze(redis.CheckInterval)
	}
	var all []delivery
	for line := range strings.Lines(job.Args.Changes) {
		d, err := r.parseLine(line)
		if err != nil {
			return err
		}
		all = append(all, d)
	}
	defer r.announce(all)
	if owed := r.owed(ctx, all); len(owed) > 0 && r.deliver(ctx, owed) != nil {
		return r.redis.HandOver(ctx)
	}
	return nil
}

// owed leaves out the deliveries that the script would ignore, which as a rule is all of them. Asking
// takes one command, where the script takes three.
func (r *Registry) owed(ctx context.Context, deliveries []delivery) (owed []delivery) {
	replies := make([]*goredis.SliceCmd, len(deliveries))
	_, away := r.redis.Pipe(ctx, func(p goredis.Pipeliner, _ redis.Epoch) {
		for i, d := range deliveries {
			replies[i] = p.HMGet(ctx, d.mirror.keys(d.id)[1], "token", "version")
		}
	})
	if away != nil {
		return deliveries
	}
	for i, d := range deliveries {
		if fields, err := replies[i].Result(); err == nil {
			digits, _ := fields[1].(string) // none while it is filling
			if version, _ := strconv.ParseInt(digits, 10, 64); fields[0] == nil || version >= d.to {
				continue
			}
		}
		owed = append(owed, d)
	}
	return owed
}
