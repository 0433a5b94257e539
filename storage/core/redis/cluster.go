package redis

import (
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"github.com/renao-social/renao/internal/lib/problem"
)

// newClient makes a client that gives up at once, since PostgreSQL is the second try.
func newClient(o Options, onConnect func(context.Context, *goredis.Conn) error) (goredis.UniversalClient, error) {
	noNotifications := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	if !o.Cluster {
		options, err := goredis.ParseURL(o.URL)
		if err != nil {
			return nil, problem.BadURL("REDIS_URL", err)
		}
		options.MaxRetries, options.DialerRetries = -1, 1
		options.DialTimeout, options.ReadTimeout, options.WriteTimeout = replyTimeout, replyTimeout, replyTimeout
		options.Protocol = 2
		options.DisableIdentity = true
		options.MaintNotificationsConfig = noNotifications
		options.OnConnect = onConnect
		return goredis.NewClient(options), nil
	}
	options, err := goredis.ParseClusterURL(o.URL)
	if err != nil {
		return nil, problem.BadURL("REDIS_URL", err)
	}
	options.MaxRetries, options.DialerRetries, options.MaxRedirects = -1, 1, 1
	options.DialTimeout, options.ReadTimeout, options.WriteTimeout = replyTimeout, replyTimeout, replyTimeout
	options.Protocol = 2
	options.DisableIdentity = true
	options.MaintNotificationsConfig = noNotifications
	options.OnConnect = onConnect
	options.DisableRoutingPolicies = true // every command here has its keys in one slot
	return goredis.NewClusterClient(options), nil
}

// Masters returns a client's one server, or those of its cluster as they are now, by their addresses.
func Masters(ctx context.Context, client goredis.UniversalClient) (masters []*goredis.Client, err error) {
	cluster, ok := client.(*goredis.ClusterClient)
	if !ok {
		return []*goredis.Client{client.(*goredis.Client)}, nil
	}
	var mu sync.Mutex
	err = cluster.ForEachMaster(ctx, func(_ context.Context, master *goredis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		masters = append(masters, master)
		return nil
	})
	if err == nil {
		masters, err = withSlots(ctx, cluster, masters)
	}
	if err == nil && len(masters) == 0 {
		err = errors.New("no server of the cluster has a slot")
	}
	slices.SortFunc(masters, func(a, b *goredis.Client) int {
		return strings.Compare(a.Options().Addr, b.Options().Addr)
	})
	return masters, err
}

// withSlots leaves out masters that hold nothing. One that died stays listed so, after its replica has taken over.
func withSlots(
	ctx context.Context, cluster *goredis.ClusterClient, masters []*goredis.Client,
) ([]*goredis.Client, error) {
	shards, err := cluster.ClusterShards(ctx).Result()
	idle := make(map[string]bool)
	for _, shard := range shards {
		for _, node := range shard.Nodes {
			for _, port := range []int64{node.Port, node.TLSPort} {
				idle[net.JoinHostPort(node.Endpoint, strconv.FormatInt(port, 10))] = len(shard.Slots) == 0
			}
		}
	}
	return slices.DeleteFunc(masters, func(master *goredis.Client) bool { return idle[master.NodeAddress()] }), err
}

// Scan takes one step through the keys with a prefix. The cursor is 0 at the start and at the end.
func (r *Client) Scan(ctx context.Context, cursor uint64, prefix string) (keys []string, next uint64, err error) {
	const keysPerStep, masterShift = 200, 48 // the top of a cursor says which master it is at
	if !r.Up() {
		return nil, 0, ErrUnavailable
	}
	masters, err := Masters(ctx, universal(r.client))
	at := cursor >> masterShift
	if err == nil && at < uint64(len(masters)) {
		keys, next, err = masters[at].Scan(ctx, cursor-at<<masterShift, prefix+"*", keysPerStep).Result()
	}
	switch {
	case err != nil:
		return nil, 0, ErrUnavailable
	case next != 0:
		return keys, at<<masterShift | next, nil
	case at+1 < uint64(len(masters)):
		return keys, (at + 1) << masterShift, nil
	}
	return keys, 0, nil
}
