package resolvers_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/testenv"
)

// What a caller gets: the object (ok), null, a refusal, or an error.
const (
	ok     = "ok"
	null   = "null"
	signIn = "UNAUTHENTICATED"
	forbid = "FORBIDDEN"
)

// accessTable has a row for every root field: a call on the owner's things, and what nobody, a
// stranger, the owner and the admin token get, in that order. KEY is new for each call.
var accessTable = map[string]struct {
	call string
	want [4]string
}{
	"Query.node":             {`(id: WALLET) { id }`, [4]string{null, null, ok, ok}},
	"Query.nodes":            {`(ids: [WALLET]) { id }`, [4]string{null, null, ok, ok}},
	"Query.serverTime":       {``, [4]string{ok, ok, ok, ok}},
	"Query.viewer":           {`{ wallet { balance } }`, [4]string{null, ok, ok, null}},
	"Query.user":             {`(username: "owner") { id }`, [4]string{ok, ok, ok, ok}},
	"Query.userByExternalId": {`(externalId: "owner") { id }`, [4]string{signIn, forbid, forbid, ok}},
	"Query.walletOf":         {`(userId: OWNER) { balance }`, [4]string{signIn, forbid, forbid, ok}},
	"Query.post":             {`(id: POST) { id }`, [4]string{ok, ok, ok, ok}},
	"Query.posts":            {`{ nodes { id } }`, [4]string{ok, ok, ok, ok}},
	"Query.redPacket":        {`(id: PACKET) { id }`, [4]string{ok, ok, ok, ok}},
	"Query.relationships":    {`(userId: OWNER, otherIds: [OWNER]) { isMutual }`, [4]string{ok, ok, ok, ok}},

	"Mutation.register":       {`(input: {username: KEY, password: "long enough"})`, [4]string{ok, ok, ok, ok}},
	"Mutation.login":          {`(input: {username: "member", password: "long enough"})`, [4]string{ok, ok, ok, ok}},
	"Mutation.logout":         {``, [4]string{ok, ok, ok, forbid}},
	"Mutation.issueSession":   {`(input: {externalId: "owner"})`, [4]string{signIn, forbid, forbid, ok}},
	"Mutation.updateProfile":  {`(input: {bio: "x"})`, [4]string{signIn, ok, ok, forbid}},
	"Mutation.createPost":     {`(input: {body: "x"})`, [4]string{signIn, ok, ok, forbid}},
	"Mutation.updatePost":     {`(input: {id: POST, body: KEY})`, [4]string{signIn, "NOT_ALLOWED", ok, forbid}},
	"Mutation.deletePost":     {`(input: {id: POST})`, [4]string{signIn, "NOT_ALLOWED", ok, ok}},
	"Mutation.like":           {`(input: {id: POST})`, [4]string{signIn, ok, ok, forbid}},
	"Mutation.unlike":         {`(input: {id: POST})`, [4]string{signIn, ok, ok, forbid}},
	"Mutation.follow":         {`(input: {id: OWNER})`, [4]string{signIn, ok, "INVALID", forbid}},
	"Mutation.unfollow":       {`(input: {id: OWNER})`, [4]string{signIn, ok, ok, forbid}},
	"Mutation.creditWallet":   {`(input: {userId: OWNER, amount: 1, idempotencyKey: KEY})`, [4]string{signIn, forbid, forbid, ok}},
	"Mutation.debitWallet":    {`(input: {userId: OWNER, amount: 1, idempotencyKey: KEY})`, [4]string{signIn, forbid, forbid, ok}},
	"Mutation.sendRedPacket":  {`(input: {postId: POST, totalAmount: 1, shareCount: 1, idempotencyKey: KEY})`, [4]string{signIn, "NOT_ALLOWED", ok, forbid}},
	"Mutation.claimRedPacket": {`(input: {id: PACKET})`, [4]string{signIn, "NOT_ALLOWED", ok, forbid}},

	"Subscription.likeCountChanged": {`(ids: [POST]) { id }`, [4]string{ok, ok, ok, ok}},
	"Subscription.redPacketChanged": {`(id: PACKET) { id }`, [4]string{ok, ok, ok, ok}},
}

func TestEveryRootFieldHasARowInTheAccessTable(t *testing.T) {
	var fields []string
	schema := graph.Schema()
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation, schema.Subscription} {
		for _, field := range root.Fields {
			if !strings.HasPrefix(field.Name, "__") {
				fields = append(fields, root.Name+"."+field.Name)
			}
		}
	}
	require.ElementsMatch(t, fields, slices.Collect(maps.Keys(accessTable)))
}

func TestEachCallerGetsWhatTheAccessTableSays(t *testing.T) {
	t.Parallel()
	for transport, send := range testenv.Transports {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, testenv.Warm)
			s.Anon.OK("register", V{"username": "member", "password": "long enough"}, "")
			for name, row := range accessTable {
				root, field, _ := strings.Cut(name, ".")
				if root == "Mutation" {
					row.call += ` { userErrors { code } }`
				}
				owner, stranger := s.User("owner"), s.User("stranger_"+field)
				owner.Fund(10)
				things := strings.NewReplacer("OWNER", quote(owner.ID), "POST", quote(owner.Post("x")),
					"PACKET", quote(owner.SendPacket(2, 2, V{"audience": "FOLLOWERS"})),
					"WALLET", owner.Get(`{ viewer { wallet { id } } }`, nil).Get("viewer.wallet.id").Raw)
				var got [4]string
				for i, caller := range []*Client{s.Anon, stranger, owner, s.Admin} {
					call := things.Replace(strings.ReplaceAll(row.call, "KEY", quote(field+string(rune('a'+i)))))
					got[i] = outcome(send(caller, strings.ToLower(root)+" { it: "+field+call+" }", nil).Result())
				}
				require.Equal(t, row.want, got, name)
			}
		})
	}
}

func quote(text string) string { return `"` + text + `"` }

func outcome(response testenv.Response) string {
	it := response.Get("data.it")
	switch {
	case response.Code() != "":
		return response.Code()
	case it.Get("userErrors.0").Exists():
		return it.Get("userErrors.0.code").Str
	case it.Type == gjson.Null || it.Raw == "[null]":
		return null
	}
	return ok
}
