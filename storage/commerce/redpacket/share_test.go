package redpacket

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/commerce/wallet"
)

func split(seed []byte, money, shares int64) (amounts []int64) {
	for position := int64(1); position <= shares; position++ {
		amount := share(seed, position, money, shares-position+1)
		amounts, money = append(amounts, amount), money-amount
	}
	return amounts
}

func seedNumber(n int) []byte {
	seed := sha256.Sum256(fmt.Append(nil, n))
	return seed[:]
}

func TestThePublishedExample(t *testing.T) {
	require.Equal(t, []int64{24, 14, 10, 51, 1}, split(make([]byte, 32), 100, 5))
}

func TestEveryShareIsAtLeastOneAndAllSumToTheTotal(t *testing.T) {
	for _, c := range [][2]int64{{100, 18}, {1, 1}, {7, 7}, {8, 7}, {wallet.MaxAmount, 2}, {wallet.MaxAmount, 50}} {
		for n := range 500 {
			amounts, sum := split(seedNumber(n), c[0], c[1]), int64(0)
			for _, amount := range amounts {
				sum += amount
			}
			require.Positive(t, slices.Min(amounts))
			require.Equal(t, c[0], sum)
		}
	}
}

func TestNoPositionIsLuckier(t *testing.T) {
	const packets = 20_000
	var sums [5]float64
	for n := range packets {
		for i, amount := range split(seedNumber(n), 13, 5) {
			sums[i] += float64(amount)
		}
	}
	for _, sum := range sums {
		require.InDelta(t, 13.0/5, sum/packets, 0.05)
	}
}
