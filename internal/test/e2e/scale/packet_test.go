//go:build slow

// Package scale_test holds the promises at full size, between real processes.
package scale_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestFiftyThousandUsersClaimTwentyThousandSharesThroughTwoProcesses(t *testing.T) {
	const users, shares, total = 50_000, 20_000, 2_000_000
	database := testenv.Database(t)
	redis, _ := testenv.Redis(t, t.TempDir())
	env := append(testenv.Env(database, redis.URL), "RENAO_RATE_LIMITS=off")
	var nodes [2]*testenv.Process
	for i := range nodes {
		nodes[i] = testenv.Start(t, testenv.Command(t, env))
	}
	crowd, sender := nodes[0].Users("u", users), nodes[1].User("sender")
	sender.Fund(total)
	packet := sender.SendPacket(total, shares, nil)

	won := make([]int64, users)
	var winners, inWallets atomic.Int64
	claim, started := testenv.Mutation("claimRedPacket", "claim { amount }"), time.Now()
	testenv.Parallel(users, 256, func(i int) {
		payload := crowd[i].On(nodes[i%2].Endpoint).Get(claim, testenv.V{"input": testenv.V{"id": packet}}).Get("payload")
		if won[i] = payload.Get("claim.amount").Int(); won[i] > 0 {
			winners.Add(1)
		} else {
			require.Equal(t, "SOLD_OUT", testenv.RefusalIn(payload))
		}
	})
	took := time.Since(started)
	testenv.Parallel(users, 64, func(i int) {
		require.Equal(t, won[i], crowd[i].Balance())
		inWallets.Add(won[i])
	})
	t.Logf("%d of %d won in %v; the wallets hold %d of %d", winners.Load(), users, took.Round(time.Millisecond), inWallets.Load(), total)
	require.EqualValues(t, shares, winners.Load())
	require.EqualValues(t, total, inWallets.Load())
	require.JSONEq(t, fmt.Sprintf(`{"status": "EMPTY", "claimedCount": %d, "claimedAmount": "%d"}`, shares, total),
		sender.Node(packet, "RedPacket", "status claimedCount claimedAmount").Raw)
	output, err := testenv.Command(t, env, "audit").CombinedOutput()
	require.NoError(t, err, string(output))
}
