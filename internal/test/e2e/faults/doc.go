// Package faults holds the server to its promises while things break. Its tests need the tag slow.
//
// Two server processes share one PostgreSQL and one Redis, and every connection runs through a link
// that can be cut, stalled or slowed. In each round, clients write until they are acknowledged and
// keep a history of it, while one fault is injected, shown to have taken effect, and healed. Then
// SQL, both nodes and the subscribers must agree with the history, and the audit must be clean. The
// reconciler is kept from running, so that it can't mend what the protocol should never break.
//
//	go test -tags=slow ./internal/test/e2e/faults                                  each fault once
//	go test -tags=slow ./internal/test/e2e/faults -run TestChaos -rounds=200 -v    random rounds
//
// Add -fault=REGEXP to choose among the faults, and -seed=N to repeat a run. A seed fixes the faults,
// their targets and each client's dice, but not the timing of the processes.
package faults
