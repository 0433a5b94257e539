package analytics

import (
	"math"
	"math/bits"
)

// A HyperLogLog of this many registers has a standard error of 0.81%.
const (
	registerBits = 14
	registers    = 1 << registerBits
	maxRank      = 64 - registerBits
)

// sketchBit stores a HyperLogLog as a bitmap, with a bit for each rank that a register has seen.
func sketchBit(hash uint64) int64 {
	return int64(min(bits.LeadingZeros64(hash), maxRank-1))*registers + int64(hash%registers)
}

// sketch holds one more than the highest rank that each register has seen.
type sketch [registers]uint8

func (s *sketch) add(chunk int64, bitmap []byte) {
	first, rank := chunk*chunkBits%registers, uint8(chunk*chunkBits/registers+1)
	for i, eight := range bitmap {
		for ; eight != 0; eight &= eight - 1 {
			register := &s[first+int64(8*i+7-bits.TrailingZeros8(eight))]
			*register = max(*register, rank)
		}
	}
}

// estimate is Ertl's improved estimator, which needs no table of corrections for small counts.
func (s *sketch) estimate() int64 {
	var empty, sum float64
	for _, rank := range s {
		if rank == 0 {
			empty++
		} else {
			sum += 1 / float64(uint64(1)<<rank)
		}
	}
	if empty == registers {
		return 0
	}
	sum += empty
	for share, weight := empty/registers, float64(registers); share > 1e-20; weight *= 2 {
		share *= share
		sum += share * weight
	}
	return int64(math.Round(registers * registers / (2 * math.Ln2 * sum)))
}
