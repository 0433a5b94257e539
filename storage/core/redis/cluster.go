package storage

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// newRedisClient makes a client that gives up at once, since PostgreSQL is the second try.
func newRedisClient(o RedisOptions, onConnect func(context.Context, *redis.Conn) error) (redis.UniversalClient, error) {
	unnoticed := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	if !o.Cluster {
		options, err := redis.ParseURL(o.URL)
		if err != nil {
			return nil, URLError("REDIS_URL", err)
		}
		options.MaxRetries, options.DialerRetries = -1, 1
		options.DialTimeout, options.ReadTimeout, options.WriteTimeout = redisTimeout, redisTimeout, redisTimeout
		options.Protocol, options.DisableIdentity, options.MaintNotificationsConfig, options.OnConnect = 2, true, unnoticed, onConnect
		return redis.NewClient(options), nil
	}
	options, err := redis.ParseClusterURL(o.URL)
	if err != nil {
		return nil, URLError("REDIS_URL", err)
	}
	options.MaxRetries, options.DialerRetries, options.MaxRedirects = -1, 1, 1
	options.DialTimeout, options.ReadTimeout, options.WriteTimeout = redisTimeout, redisTimeout, redisTimeout
	options.Protocol, options.DisableIdentity, options.MaintNotificationsConfig, options.OnConnect = 2, true, unnoticed, onConnect
	options.DisableRoutingPolicies = true // every command here has its keys in one slot
	return redis.NewClusterClient(options), nil
}

// URLError names the setting whose URL could not be read, without the URL, which may hold a password.
func URLError(setting string, err error) error {
	if malformed, ok := errors.AsType[*url.Error](err); ok {
		err = malformed.Err
	}
	return fmt.Errorf("%s: %w", setting, err)
}

// Masters returns a client's one server, or those of its cluster as they are now, by their addresses.
func Masters(ctx context.Context, client redis.UniversalClient) (masters []*redis.Client, err error) {
	cluster, ok := client.(*redis.ClusterClient)
	if !ok {
		return []*redis.Client{client.(*redis.Client)}, nil
	}
	var mu sync.Mutex
	err = cluster.ForEachMaster(ctx, func(_ context.Context, master *redis.Client) error {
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
	slices.SortFunc(masters, func(a, b *redis.Client) int { return strings.Compare(a.Options().Addr, b.Options().Addr) })
	return masters, err
}

// withSlots leaves out masters that hold nothing. One that died stays listed so, after its replica has taken over.
func withSlots(ctx context.Context, cluster *redis.ClusterClient, masters []*redis.Client) ([]*redis.Client, error) {
	shards, err := cluster.ClusterShards(ctx).Result()
	idle := make(map[string]bool)
	for _, shard := range shards {
		for _, node := range shard.Nodes {
			for _, port := range []int64{node.Port, node.TLSPort} {
				idle[net.JoinHostPort(node.Endpoint, strconv.FormatInt(port, 10))] = len(shard.Slots) == 0
			}
		}
	}
	return slices.DeleteFunc(masters, func(master *redis.Client) bool { return idle[master.NodeAddress()] }), err
}

// Scan takes one step through the keys with a prefix. The cursor is 0 at the start and at the end.
func (r *Redis) Scan(ctx context.Context, cursor uint64, prefix string) (keys []string, next uint64, err error) {
	const keysPerStep, masterShift = 200, 48 // the top of a cursor says which master it is at
	if !r.Up() {
		return nil, 0, ErrRedisAway
	}
	masters, err := Masters(ctx, r.client)
	at := cursor >> masterShift
	if err == nil && at < uint64(len(masters)) {
		keys, next, err = masters[at].Scan(ctx, cursor-at<<masterShift, prefix+"*", keysPerStep).Result()
	}
	switch {
	case err != nil:
		return nil, 0, ErrRedisAway
	case next != 0:
		return keys, at<<masterShift | next, nil
	case at+1 < uint64(len(masters)):
		return keys, (at + 1) << masterShift, nil
	}
	return keys, 0, nil
}
