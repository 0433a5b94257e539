//go:build slow

package clients

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestEveryGraphQLOverHTTPAuditPasses(t *testing.T) {
	site := testenv.NewSite(t, testenv.Warm)
	var audits []struct{ ID, Name, Status, Reason string }
	require.NoError(t, json.Unmarshal(node(t, "audit.js", site.URL), &audits))
	require.Len(t, audits, 61)
	for _, audit := range audits {
		assert.Equal(t, "ok", audit.Status, "%s %s: %s", audit.ID, audit.Name, audit.Reason)
	}
}

func TestReferenceClientsReceiveLiveLikeCounts(t *testing.T) {
	for _, client := range []string{"graphql-ws", "graphql-sse"} {
		t.Run(client, func(t *testing.T) {
			site := testenv.NewSite(t, testenv.Warm)
			watcher, other := site.User("watcher"), site.User("other")
			events := node(t, "subscribe.js", client, site.URL, other.Post("Hello"), watcher.Token, other.Token)
			require.JSONEq(t, `[
				{"likeCount": 0, "isLiked": false},
				{"likeCount": 1, "isLiked": false},
				{"likeCount": 2, "isLiked": true},
				{"likeCount": 1, "isLiked": false}
			]`, string(events))
		})
	}
}
