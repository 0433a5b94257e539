package app

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Garbage may reach garbageBytes, or only tightGarbageBytes while buffers hold more than tightFrom.
const garbageBytes, tightGarbageBytes, tightFrom = 72 << 20, 24 << 20, 192 << 20

// paceCollector lets garbage reach 72 MB plus half of the memory that a collection has to scan, unless
// the operator has set a pace. Go's own allows as much as is alive. That is too little for a storm, where
// a few megabytes are and each collection scans every connection's stack. And it is too much for large
// answers and images, which hold no pointers and so cost a collection nothing.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	moveMemoryLimit(struct{}{})
	debug.SetGCPercent(100_000) // so that the limit sets the pace; "off" would also stop the collections of an idle node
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
	garbage += (scanned+stacks)/2 + live/20 // the last for the margin that the runtime keeps below a limit
	debug.SetMemoryLimit(overhead + live + garbage)
	runtime.AddCleanup(new([32]byte), moveMemoryLimit, struct{}{})
}
