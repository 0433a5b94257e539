package app

import (
	"os"
	"runtime/debug"
	"sync"
)

// paceCollector lets garbage reach 64 MB plus half of what is alive, unless the operator has set a
// pace. Go's own allows as much as is alive. That is too little for a storm, where a few megabytes
// are and each collection scans every connection's stack, and too much for many open sockets.
//
// The 64 MB come from a ballast, which counts as alive but is never touched, and so takes no memory.
var paceCollector = sync.OnceValue(func() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(50)
	return make([]byte, 128<<20)
})
