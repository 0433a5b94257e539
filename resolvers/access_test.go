package resolvers_test

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/test/testenv"
)

// What a caller gets: the object (ok), null, a refusal, or an error.
const (
	ok     = "ok"
	null   = "null"
	signIn = "UNAUTHENTICATED"
	forbid = "FORBIDDEN"
)

// accessTable has a row for every root field: a call on the owner's things, and what nobody, a
// stranger, the owner, a moderator and the admin token get, in that order. KEY is new for each call.
// The owner has a conversation with a friend.
var accessTable = map[string]struct {
	call string
	want outcomes
}{
	"Query.node":               {`(id: WALLET) { id }`, outcomes{null, null, ok, null, ok}},
	"Query.node/message":       {`(id: MESSAGE) { id }`, ownerOnly},
	"Query.node/conversation":  {`(id: CONVERSATION) { id }`, ownerOnly},
	"Query.node/notification":  {`(id: NOTIFICATION) { id }`, ownerOnly},
	"Query.node/comment":       {`(id: COMMENT) { id }`, anyone},
	"Query.nodes":              {`(ids: [WALLET]) { id }`, outcomes{null, null, ok, null, ok}},
	"Query.currency":           {``, anyone},
	"Query.site":               {`{ isMembersOnly }`, anyone},
	"Query.serverTime":         {``, anyone},
	"Query.viewer":             {`{ wallet { balance } }`, outcomes{null, ok, ok, ok, null}},
	"Query.user":               {`(username: "owner") { id }`, anyone},
	"Query.findUsers":          {`(prefix: "own") { nodes { id } }`, anyone},
	"Query.userByExternalId":   {`(externalId: "owner") { id }`, adminToken},
	"Query.postByExternalId":   {`(externalId: "x") { id }`, outcomes{signIn, forbid, forbid, forbid, null}},
	"Query.postsByExternalId":  {`(externalIds: ["object"]) { id }`, anyone},
	"Query.usersByExternalId":  {`(externalIds: ["owner"]) { id }`, adminToken},
	"Query.reactionEmoji":      {``, anyone},
	"Query.walletOf":           {`(userId: OWNER) { balance }`, adminToken},
	"Query.ledgerEntries":      {`{ nodes { id } }`, adminToken},
	"Query.ledgerTotals":       {`{ credited }`, adminToken},
	"Query.post":               {`(id: POST) { id }`, anyone},
	"Query.posts":              {`{ nodes { id } }`, anyone},
	"Query.searchPosts":        {`(query: "x") { nodes { id } }`, anyone},
	"Query.tag":                {`(name: "x") { id }`, anyone},
	"Query.trendingTags":       {`{ id }`, anyone},
	"Query.traffic":            {`(from: "2030-01-01", to: "2030-01-01") { activeUsers }`, adminToken},
	"Query.pinnedPosts":        {`{ nodes { id } }`, anyone},
	"Query.featuredPosts":      {`{ nodes { id } }`, anyone},
	"Query.redPacket":          {`(id: PACKET) { id }`, anyone},
	"Query.place":              {`(id: PLACE) { id }`, anyone},
	"Query.places":             {`{ nodes { id } }`, anyone},
	"Query.nearbyPlaces":       {`(latitude: 0, longitude: 0) { nodes { id } }`, anyone},
	"Query.voucher":            {`(id: VOUCHER) { id }`, anyone},
	"Query.node/order":         {`(id: ORDER) { id }`, outcomes{null, null, ok, null, ok}},
	"Query.node/named":         {`(id: GIFT) { id }`, ownerOnly},
	"Query.voucherOrderByCode": {`(code: CODE) { id }`, adminToken},
	"Query.voucher/orders":     {`(id: VOUCHER) { orders { nodes { id } } }`, adminToken},
	"Query.place/staff":        {`(id: PLACE) { staff { id } }`, adminToken},
	"Query.relationships":      {`(userId: OWNER, otherIds: [OWNER]) { isMutual }`, anyone},
	"Query.moderationLog":      {`{ nodes { id } }`, moderators},
	"Query.reports":            {`{ nodes { id } }`, moderators},
	"Query.node/report":        {`(id: REPORT) { id }`, outcomes{null, null, null, ok, ok}},
	"Query.users":              {`{ nodes { id } }`, moderators},
	"Query.sensitiveWords":     {`{ nodes }`, moderators},

	"Mutation.register":       {`(input: {username: KEY, password: "long enough"})`, anyone},
	"Mutation.login":          {`(input: {username: "member", password: "long enough"})`, anyone},
	"Mutation.logout":         {``, outcomes{ok, ok, ok, ok, forbid}},
	"Mutation.issueSession":   {`(input: {externalId: "owner"})`, adminToken},
	"Mutation.updateProfile":  {`(input: {bio: "x"})`, users},
	"Mutation.createPost":     {`(input: {body: "x"})`, users},
	"Mutation.updatePost":     {`(input: {id: POST, body: KEY})`, ownerElse("NOT_ALLOWED")},
	"Mutation.deletePost":     {`(input: {id: POST})`, outcomes{signIn, "NOT_ALLOWED", ok, ok, ok}},
	"Mutation.like":           {`(input: {id: POST})`, users},
	"Mutation.unlike":         {`(input: {id: POST})`, users},
	"Mutation.upsertPost":     {`(input: {externalId: KEY})`, adminToken},
	"Mutation.react":          {`(input: {id: POST, emoji: "👍"})`, users},
	"Mutation.unreact":        {`(input: {id: POST, emoji: "👍"})`, users},
	"Mutation.follow":         {`(input: {id: OWNER})`, others},
	"Mutation.follow/post":    {`(input: {id: POST})`, users},
	"Mutation.follow/tag":     {`(input: {id: "tag-eA"})`, users},
	"Mutation.unfollow":       {`(input: {id: OWNER})`, users},
	"Mutation.creditWallet":   {`(input: {userId: OWNER, amount: 1, idempotencyKey: KEY})`, adminToken},
	"Mutation.debitWallet":    {`(input: {userId: OWNER, amount: 1, idempotencyKey: KEY})`, adminToken},
	"Mutation.sendRedPacket":  {`(input: {postId: POST, totalAmount: 1, shareCount: 1, idempotencyKey: KEY})`, ownerElse("NOT_ALLOWED")},
	"Mutation.claimRedPacket": {`(input: {id: PACKET})`, ownerElse("NOT_ALLOWED")},

	"Mutation.createCaptcha":        {``, anyone},
	"Mutation.activateEmail":        {`(input: {token: KEY})`, everyone("EXPIRED")},
	"Mutation.requestPasswordReset": {`(input: {email: "a@example.com"})`, anyone},
	"Mutation.resetPassword":        {`(input: {token: KEY, newPassword: ""})`, everyone("INVALID")},
	"Mutation.requestPhoneCode":     {`(input: {phone: "13800138000"})`, anyone},
	"Mutation.loginWithPhoneCode":   {`(input: {phone: "13800138000", code: KEY})`, everyone("WRONG_CREDENTIALS")},
	"Mutation.setEmail":             {`(input: {email: "a@example.com"})`, everyUser("NOT_ALLOWED")}, // these users come through a backend
	"Mutation.changePassword":       {`(input: {newPassword: "long enough"})`, everyUser("NOT_ALLOWED")},
	"Mutation.resendActivation":     {``, everyUser("NOT_FOUND")},
	"Mutation.updateProfile/named":  {`(input: {userId: OWNER, bio: "x"})`, ownerOrToken},
	"Mutation.endSession":           {`(input: {id: SESSION})`, users},
	"Mutation.endSessions":          {`(input: {})`, users},
	"Mutation.endSessions/named":    {`(input: {userId: OWNER})`, ownerOrToken},
	"Mutation.deleteAccount":        {`(input: {})`, outcomes{signIn, ok, "NOT_ALLOWED", ok, forbid}}, // the owner has a packet open
	"Mutation.deleteAccount/named":  {`(input: {userId: OWNER})`, outcomes{signIn, forbid, "NOT_ALLOWED", forbid, "NOT_ALLOWED"}},

	"Mutation.createComment":         {`(input: {subjectId: POST, body: "x"})`, users},
	"Mutation.updateComment":         {`(input: {id: COMMENT, body: KEY})`, ownerElse("NOT_ALLOWED")},
	"Mutation.deleteComment":         {`(input: {id: COMMENT})`, outcomes{signIn, "NOT_ALLOWED", ok, ok, ok}},
	"Mutation.bookmark":              {`(input: {id: POST})`, users},
	"Mutation.unbookmark":            {`(input: {id: POST})`, users},
	"Mutation.block":                 {`(input: {id: OWNER})`, others},
	"Mutation.unblock":               {`(input: {id: OWNER})`, users},
	"Mutation.mute":                  {`(input: {id: OWNER})`, others},
	"Mutation.unmute":                {`(input: {id: OWNER})`, users},
	"Mutation.approveFollower":       {`(input: {id: OUTCAST})`, everyUser("NOT_FOUND")},
	"Mutation.removeFollower":        {`(input: {id: OUTCAST})`, users},
	"Mutation.sendMessage":           {`(input: {recipientId: OWNER, body: "x"})`, others},
	"Mutation.deleteMessage":         {`(input: {id: MESSAGE})`, ownerElse("NOT_FOUND")},
	"Mutation.markConversationRead":  {`(input: {id: CONVERSATION})`, ownerElse("NOT_FOUND")},
	"Mutation.markNotificationsRead": {`(input: {})`, users},

	"Mutation.checkIn":            {``, users},
	"Mutation.createPlace":        {`(input: {name: "x", category: "x", latitude: 0, longitude: 0})`, adminToken},
	"Mutation.updatePlace":        {`(input: {id: PLACE, name: KEY})`, adminToken},
	"Mutation.createVoucher":      {`(input: {placeId: PLACE, name: "x", price: 1, faceValue: 1})`, adminToken},
	"Mutation.buyVoucher":         {`(input: {id: VOUCHER})`, ownerElse("INSUFFICIENT_FUNDS")},
	"Mutation.redeemVoucherOrder": {`(input: {id: ORDER})`, adminToken},
	"Mutation.refundVoucherOrder": {`(input: {id: UNWANTED})`, adminToken},
	"Mutation.endVoucher":         {`(input: {id: ENDING})`, adminToken},
	"Mutation.setPlaceStaff":      {`(input: {id: PLACE, userIds: [OUTCAST]})`, adminToken},
	"Mutation.deletePlace":        {`(input: {id: CLOSING})`, adminToken},

	"Mutation.setRole":              {`(input: {userId: OWNER, role: MEMBER})`, adminToken},
	"Mutation.pinPost":              {`(input: {id: POST})`, moderators},
	"Mutation.unpinPost":            {`(input: {id: POST})`, moderators},
	"Mutation.featurePost":          {`(input: {id: POST})`, moderators},
	"Mutation.unfeaturePost":        {`(input: {id: POST})`, moderators},
	"Mutation.suspendUser":          {`(input: {userId: OUTCAST})`, moderators},
	"Mutation.unsuspendUser":        {`(input: {userId: OUTCAST})`, moderators},
	"Mutation.report":               {`(input: {id: POST, reason: SPAM})`, others},
	"Mutation.resolveReport":        {`(input: {id: REPORT, uphold: false})`, moderators},
	"Mutation.removeContent":        {`(input: {id: POST, reason: "x"})`, moderators},
	"Mutation.addSensitiveWords":    {`(input: {words: ["darn"]})`, moderators},
	"Mutation.removeSensitiveWords": {`(input: {words: ["darn"]})`, moderators},

	"Query.sensitiveWords/allowed":          {`(allowed: true) { nodes }`, moderators},
	"Mutation.addSensitiveWords/allowed":    {`(input: {words: ["darn it"], allowed: true})`, moderators},
	"Mutation.removeSensitiveWords/allowed": {`(input: {words: ["darn it"], allowed: true})`, moderators},

	"Subscription.likeCountChanged":     {`(ids: [POST]) { id }`, anyone},
	"Subscription.reactionsChanged":     {`(ids: [POST]) { id }`, anyone},
	"Subscription.redPacketChanged":     {`(id: PACKET) { id }`, anyone},
	"Subscription.voucherChanged":       {`(id: VOUCHER) { id }`, anyone},
	"Subscription.messageReceived":      {`{ id }`, users},
	"Subscription.notificationReceived": {`{ id }`, users},
	"Subscription.viewerChanged":        {`{ id }`, users},
}

type outcomes [5]string

var (
	anyone       = everyone(ok)
	users        = everyUser(ok)
	ownerOrToken = outcomes{signIn, forbid, ok, forbid, ok}
	others       = outcomes{signIn, ok, "INVALID", ok, forbid}
	ownerOnly    = outcomes{null, null, ok, null, null}
	moderators   = outcomes{signIn, forbid, forbid, ok, ok}
	adminToken   = outcomes{signIn, forbid, forbid, forbid, ok}
)

func everyone(gets string) outcomes     { return outcomes{gets, gets, gets, gets, gets} }
func everyUser(gets string) outcomes    { return outcomes{signIn, gets, gets, gets, forbid} }
func ownerElse(refusal string) outcomes { return outcomes{signIn, refusal, ok, refusal, forbid} }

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
	rows := slices.DeleteFunc(slices.Collect(maps.Keys(accessTable)), func(name string) bool { return strings.Contains(name, "/") })
	require.ElementsMatch(t, fields, rows)
}

func TestEachCallerGetsWhatTheAccessTableSays(t *testing.T) {
	t.Parallel()
	for transport, send := range testenv.Transports {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, testenv.Warm)
			s.Anon.OK("register", V{"username": "member", "password": "long enough"}, "")
			upsert(s, V{"externalId": "object"})
			friend := s.User("friend")
			friend.Do("follow", s.User("owner").ID)
			s.AwaitJobs()
			shop := s.Place("shop", "food", 0, 0)
			voucher := s.Voucher(shop, 1, nil)
			owner := s.User("owner")
			owner.Fund(1000)
			owner.Comment(owner.Post("x"), "x")
			owner.SendPacket(2, 2, nil)
			friend.Message(owner, "x")
			complain(friend, owner.ID, "x")
			lasting := []string{
				"REPORT", quote(reportsFor(t, s.Admin, "OPEN", "id")[0]),
				"PLACE", quote(shop), "VOUCHER", quote(voucher),
				"OWNER", quote(owner.ID), "WALLET", owner.Viewer(`wallet { id }`).Get("wallet.id").Raw,
				"ORDER", owner.OK("buyVoucher", V{"id": voucher}, "order { id }").Get("order.id").Raw,
				"CODE", owner.OK("buyVoucher", V{"id": voucher}, "order { code }").Get("order.code").Raw,
				"UNWANTED", owner.OK("buyVoucher", V{"id": s.Voucher(shop, 1, nil)}, "order { id }").Get("order.id").Raw,
				"ENDING", quote(s.Voucher(shop, 1, nil)), "CLOSING", quote(s.Place("other", "food", 0, 0)),
				"GIFT", quote(owner.SendPacket(1, 1, V{"audience": "RECIPIENTS", "recipientIds": []string{friend.ID}})),
				"OUTCAST", quote(s.User("outcast").ID),
				"SESSION", s.User("outcast").Viewer(`sessions { nodes { id } }`).Get("sessions.nodes.0.id").Raw,
				"NOTIFICATION", owner.Viewer(`notifications { nodes { id } }`).Get("notifications.nodes.0.id").Raw,
			}
			for name, row := range accessTable {
				root, field, _ := strings.Cut(name, ".")
				field, variant, _ := strings.Cut(field, "/")
				if root == "Mutation" {
					row.call += ` { userErrors { code } }`
				}
				owner := s.User("owner") // an earlier row may have ended their session
				stranger := s.User("s" + field + variant)
				moderator := s.User("m" + field + variant).Promote("MODERATOR")
				ids := slices.Concat(lasting, newThings(row.call, owner, friend))
				var got outcomes
				for i, caller := range []*Client{s.Anon, stranger, owner, moderator, s.Admin} {
					key := quote(field + string(rune('a'+i)))
					call := strings.NewReplacer(ids...).Replace(strings.ReplaceAll(row.call, "KEY", key))
					operation := send(caller, strings.ToLower(root)+" { it: "+field+call+" }", nil)
					if strings.HasSuffix(field, "Received") && caller.ID != "" {
						got[i] = outcome(prodded(operation, func() { friend.Message(caller, "x"); friend.Do("like", caller.Post("x")) }))
					} else {
						got[i] = outcome(operation.Result())
					}
				}
				require.Equal(t, row.want, got, name)
			}
		})
	}
}

// newThings makes the things that a call names and might use up. It returns each placeholder followed by its id.
func newThings(call string, owner, friend *Client) (ids []string) {
	for placeholder, create := range map[string]func() string{
		"POST":    func() string { return owner.Post("x") },
		"COMMENT": func() string { return owner.Comment(owner.Post("x"), "x") },
		"PACKET":  func() string { return owner.SendPacket(2, 2, V{"audience": "FOLLOWERS"}) },
		"MESSAGE": func() string {
			message, _ := friend.Message(owner, "x")
			return message
		},
		"CONVERSATION": func() string {
			_, conversation := friend.Message(owner, "x")
			return conversation
		},
	} {
		if strings.Contains(call, placeholder) {
			ids = append(ids, placeholder, quote(create()))
		}
	}
	return ids
}

// prodded returns the first result of a subscription that sends nothing at the start, and so does not
// show when it has begun.
func prodded(subscription *testenv.Subscription, prod func()) testenv.Response {
	stop := make(chan struct{})
	var prodder sync.WaitGroup
	defer prodder.Wait()
	defer close(stop)
	prodder.Go(func() {
		for {
			prod()
			select {
			case <-stop:
				return
			case <-time.After(500 * time.Millisecond):
			}
		}
	})
	return subscription.Result()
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
