package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	ballastBytes = 128 << 20

	// Garbage may reach garbageBytes, or only tightGarbageBytes while buffers hold more than tightFrom.
	garbageBytes, tightGarbageBytes, tightFrom = 64 << 20, 16 << 20, 192 << 20
)

// paceCollector lets garbage reach 64 MB plus half of the memory that a collection has to scan, unless
// the operator has set a pace. Go's own allows as much as is alive. That is too little for a storm, where
// a few megabytes are and each collection scans every connection's stack. And it is too much for large
// answers and images, which hold no pointers and so cost a collection nothing.
//
// The 64 MB come from a ballast, which counts as alive but is never touched, and so takes no memory.
var paceCollector = sync.OnceValue(func() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	setPace(debug.SetGCPercent(50))
	return make([]byte, ballastBytes)
})

// setPace runs after each collection.
func setPace(current int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	live, scanned, stacks := max(int(samples[0].Value.Uint64()), ballastBytes), int(samples[1].Value.Uint64()), int(samples[2].Value.Uint64())
	garbage := garbageBytes
	if live-ballastBytes-scanned > tightFrom {
		garbage = tightGarbageBytes
	}
	garbage += (min(scanned, live-ballastBytes) + stacks) / 2
	percent := min(max(100*garbage/(live+stacks), 1), 50)
	if percent != current {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new([32]byte), setPace, percent)
}
