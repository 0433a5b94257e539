package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	garbageBytes      = 72 << 20
	tightGarbageBytes = 24 << 20 // applies instead while buffers hold more than tightFrom
	tightFrom         = 192 << 20
)

// paceCollector lets garbage reach 72 MB plus half of the memory that a collection has to scan, unless
// the operator has set a pace. Go's default allows as much garbage as there is live heap. That is too little
// in a burst, when only a few megabytes are live and each collection scans every connection's stack. And it is
// too much for large responses and images, which hold no pointers and so cost a collection nothing.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	moveMemoryLimit(struct{}{})
	// The memory limit sets the pace. Turning the percentage off would also stop an idle node's collections.
	debug.SetGCPercent(100_000)
})

// moveMemoryLimit runs after each collection.
func moveMemoryLimit(struct{}) {
	var samples []metrics.Sample // read together, so that they add up
	for _, name := range []string{"/gc/heap/live", "/gc/scan/heap", "/gc/scan/stack", "/memory/classes/total",
		"/memory/classes/heap/objects", "/memory/classes/heap/free", "/memory/classes/heap/released"} {
		samples = append(samples, metrics.Sample{Name: name + ":bytes"})
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	live, stacks := value(0), value(2)
	scanned := min(value(1), live)
	overhead := value(3) - value(4) - value(5) - value(6) // all that is not heap

	garbage := int64(garbageBytes)
	if live-scanned > tightFrom {
		garbage = tightGarbageBytes
	}
	garbage += (scanned+stacks)/2 + live/20 // live/20 is the margin that the runtime keeps below a limit
	debug.SetMemoryLimit(overhead + live + garbage)
	runtime.AddCleanup(new([32]byte), moveMemoryLimit, struct{}{})
}
