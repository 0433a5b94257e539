package app

import (
	"os"
	"sync"
)

const ballastBytes = 64 << 20

// spareCollector has the collector run less often, unless the operator has set its pace. A node
// keeps only a few megabytes alive, so a storm would otherwise start a hundred collections a second,
// each of which scans every connection's stack. The ballast counts as live but is never touched: it
// costs its size once, in garbage that waits, and unlike a higher GOGC does not multiply a large heap.
var spareCollector = sync.OnceValue(func() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	return make([]byte, ballastBytes)
})
