package redpacket

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"strconv"
)

// share returns the amount of the claim at position, with that much money and that many shares left.
// A packet without a seed is split equally.
//
// A lucky share is uniform from 1 to about twice the average of what is left. The first number drawn
// dithers the rounding of that limit, so that every position has the same expected share. Clients
// recompute this from the revealed seed, so it can never change.
func share(seed []byte, position, money, shares int64) int64 {
	if seed == nil || shares == 1 {
		return money / shares
	}
	mac := hmac.New(sha256.New, seed)
	mac.Write(strconv.AppendInt(nil, position, 10))
	h := mac.Sum(nil)
	a, b := binary.BigEndian.Uint64(h), binary.BigEndian.Uint64(h[8:])
	n := uint64(shares)
	top := (2*uint64(money)+a%n)/n - 1
	return int64(1 + b%top)
}
