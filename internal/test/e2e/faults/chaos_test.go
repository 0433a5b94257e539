//go:build slow

package faults

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// roundsPerCluster bounds the data, and so the time that an audit takes: the ledger only grows.
const roundsPerCluster = 25

var (
	roundsFlag = flag.Int("rounds", 0, "play this many random rounds, instead of each fault once")
	seedFlag   = flag.Uint64("seed", 0, "the seed, instead of a random one")
	faultFlag  = flag.String("fault", "", "inject only the faults whose names match this")
)

func TestMain(m *testing.M) { testenv.Main(m) }

// schedule returns the fault of each round.
func schedule(t *testing.T, seed uint64) []fault {
	wanted, err := regexp.Compile(*faultFlag)
	require.NoError(t, err)
	chosen := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return !wanted.MatchString(f.name) })
	require.NotEmpty(t, chosen, "-fault matches no fault")
	if *roundsFlag <= 0 {
		return chosen
	}
	dice, rounds := rand.New(rand.NewPCG(seed, 0)), make([]fault, *roundsFlag)
	for i := range rounds {
		rounds[i] = pick(dice, chosen)
	}
	return rounds
}

func TestChaos(t *testing.T) {
	seed := cmp.Or(*seedFlag, rand.Uint64N(1e9)+1)
	t.Logf("seed %d", seed)
	var played, failures int
	var acknowledged, retries int64
	for rounds := range slices.Chunk(schedule(t, seed), roundsPerCluster) {
		passed := t.Run(fmt.Sprintf("rounds %d to %d", played+1, played+len(rounds)), func(t *testing.T) {
			c := newCluster(t, "")
			h := newHistory(c.nodes[0].endpoint.Load())
			for _, f := range rounds {
				played++
				began := time.Now()
				t.Logf("round %d: %s", played, f.name)
				r := play(c, h, played, seed, f)
				acknowledged, retries = acknowledged+r.acknowledged.Load(), retries+r.retries.Load()
				t.Logf("    %.1f s, %d writes, %d retries, %d reads, of which %d lagged while Redis was away",
					time.Since(began).Seconds(), r.acknowledged.Load(), r.retries.Load(), r.reads.Load(), r.lagged)
				if r.failed() {
					t.Fatal(r.describeFindings()) // later rounds on this data would only repeat them
				}
			}
		})
		if !passed {
			failures++
		}
	}
	t.Logf("chaos: seed %d, %d rounds, %d acknowledged writes, %d retries, %d failures", seed, played, acknowledged, retries, failures)
}

func TestABrokenVersionCheckIsCaught(t *testing.T) {
	binary := buildWith(t,
		patch{"../../../../storage/core/mirror/deliver.go", // any change is the next in line
			`if version and to <= tonumber(version) then return 0 end`,
			`if version then seen = to; redis.call('HSET', meta, 'version', ARGV[5], 'seen', ARGV[6]) end`},
		patch{"../../../../storage/core/mirror/redeliver.go", `version >= d.to`, `version < 0`}) // and the job does not look first
	c := newCluster(t, binary)
	r := play(c, newHistory(c.nodes[0].endpoint.Load()), 1, 1, lateJobs)
	t.Log(r.describeFindings())

	found := func(by string) bool {
		return slices.ContainsFunc(r.findings, func(finding string) bool { return strings.HasPrefix(finding, by+": ") })
	}
	require.True(t, found("node 0") && found("node 1"), "the wrong answers went unnoticed")
	require.True(t, found("the audit"), "the wrong mirrors went unnoticed")
	require.False(t, found("SQL"), "only the mirrors were broken")
}

type patch struct{ file, passage, replacement string }

// buildWith builds the server with one passage of each file replaced, and leaves the files as they are.
func buildWith(t *testing.T, patches ...patch) (binary string) {
	dir, replaced := t.TempDir(), testenv.V{}
	for _, p := range patches {
		file, err := filepath.Abs(p.file)
		require.NoError(t, err)
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Equal(t, 1, strings.Count(string(source), p.passage), "%s has changed: give this test the passage that now does what this did: %s", file, p.passage)
		changed := filepath.Join(dir, filepath.Base(file))
		require.NoError(t, os.WriteFile(changed, []byte(strings.Replace(string(source), p.passage, p.replacement, 1)), 0o600))
		replaced[file] = changed
	}
	overlay, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "renao")
	replacements, err := json.Marshal(testenv.V{"Replace": replaced})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, replacements, 0o600))
	require.NoError(t, testenv.Build(binary, "-overlay", overlay))
	return binary
}
