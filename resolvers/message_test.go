package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const mailbox = `unreadMessageCount conversations { nodes { other { username } unreadCount lastMessage { body } } }`

func TestConversationsGoByTheirLatestMessageAndCountWhatIsUnread(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		is(t, `{"conversationWithViewer": null}`, alice.Node(bob.ID, "User", "conversationWithViewer { id }"))
		first, withBob := bob.Message(alice, "1")
		elsewhere, _ := carol.Message(alice, "hello")
		second, _ := bob.Message(alice, "2")
		_, same := alice.Message(bob, "3")
		bob.Message(alice, "4")
		require.Equal(t, withBob, same)
		is(t, `{"unreadMessageCount": 4, "conversations": {"nodes": [
			{"other": {"username": "bob"}, "unreadCount": 3, "lastMessage": {"body": "4"}},
			{"other": {"username": "carol"}, "unreadCount": 1, "lastMessage": {"body": "hello"}}]}}`, alice.Viewer(mailbox))
		is(t, `{"conversationWithViewer": {"id": "`+withBob+`", "unreadCount": 1}}`, bob.Node(alice.ID, "User", "conversationWithViewer { id unreadCount }"))
		require.Equal(t, []string{"4", "3", "2", "1"}, walk(t, alice, "Conversation", withBob, "messages(%s)", "body", 3))
		require.Equal(t, []string{"3", "1"}, walk(t, alice, "Viewer", "", "conversations(%s)", "unreadCount", 1))

		read := func(upTo any) string {
			return alice.OK("markConversationRead", V{"id": withBob, "upToMessageId": upTo}, "conversation { unreadCount } viewer { unreadMessageCount }").
				Get("[conversation.unreadCount,viewer.unreadMessageCount]").Raw
		}
		require.Equal(t, "[1,2]", read(second))
		require.Equal(t, "[1,2]", read(first), "what was read stays read")
		for _, wrong := range []string{elsewhere, "nonsense"} {
			require.Equal(t, "NOT_FOUND upToMessageId", alice.Refusal("markConversationRead", V{"id": withBob, "upToMessageId": wrong}))
		}
		require.Equal(t, "[0,1]", read(nil))
		is(t, `{"unreadMessageCount": 1}`, bob.Viewer("unreadMessageCount"))
		require.Empty(t, s.Audit(false))
	})
}

func TestDeletingAMessageLeavesItWithTheOther(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		first, conversation := bob.Message(alice, "1")
		input := V{"recipientId": alice.ID, "body": "2", "idempotencyKey": "k"}
		second := bob.OK("sendMessage", input, "message { id }").Get("message.id").Str
		require.Equal(t, second, bob.OK("sendMessage", input, "message { id }").Get("message.id").Str)
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", bob.Refusal("sendMessage", with(input, "body", "other")))
		for range 2 {
			is(t, `{"deletedId": "`+second+`", "conversation": {"unreadCount": 1, "lastMessage": {"body": "1"}}, "viewer": {"unreadMessageCount": 1}, "userErrors": []}`,
				alice.OK("deleteMessage", V{"id": second}, "deletedId conversation { unreadCount lastMessage { body } } viewer { unreadMessageCount }"))
		}
		is(t, `null`, alice.Node(second, "Message", "body"))
		require.Equal(t, []string{"2", "1"}, walk(t, bob, "Conversation", conversation, "messages(%s)", "body", 5))

		alice.Do("deleteMessage", first)
		is(t, `{"unreadMessageCount": 0, "conversations": {"nodes": []}}`, alice.Viewer(mailbox))
		bob.Do("deleteMessage", second)
		require.Equal(t, "NOT_FOUND idempotencyKey", bob.Refusal("sendMessage", input))
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM messages WHERE body <> ''`), "what both have deleted is erased")
		bob.Message(alice, "3")
		is(t, `{"unreadMessageCount": 1, "conversations": {"nodes": [{"other": {"username": "bob"}, "unreadCount": 1, "lastMessage": {"body": "3"}}]}}`, alice.Viewer(mailbox))
		require.Equal(t, "INVALID body", bob.Refusal("sendMessage", V{"recipientId": alice.ID, "body": " "}))
		require.Equal(t, "NOT_FOUND recipientId", bob.Refusal("sendMessage", V{"recipientId": first, "body": "x"}))
		require.Empty(t, s.Audit(false))
	})
}

func TestEveryMessageArrivesLiveOnceAndInOrderOnAnyNode(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		bob.Message(alice, "before")
		events := alice.On(s.AddNode().Endpoint).OverSocket(`subscription { messageReceived { body sender { username } viewer { unreadMessageCount } } }`, nil)
		require.Equal(t, "prod", prodded(events, func() { alice.Message(bob, "prod") }).Get("data.messageReceived.body").Str)

		bob.Message(carol, "not for alice")
		const burst = 110 // more than one page
		for i := range burst {
			bob.Message(alice, fmt.Sprint(i))
		}
		event := events.Next()
		for event.Get("body").Str == "prod" {
			event = events.Next()
		}
		for i := range burst - 1 {
			require.Equal(t, fmt.Sprint(i), event.Get("body").Str)
			event = events.Next()
		}
		is(t, `{"body": "109", "sender": {"username": "bob"}, "viewer": {"unreadMessageCount": 111}}`, event)
	})
}

func TestMessagesThatCrossKeepOneConversationAndTrueCounts(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	users := s.Users("u", 3)
	testenv.Parallel(90, 9, func(i int) {
		from, to := users[i%3], users[(i+1+i/3%2)%3]
		message, conversation := from.Message(to, "x")
		switch i % 5 {
		case 0:
			to.Do("markConversationRead", conversation)
		case 1:
			testenv.Parallel(2, 2, func(who int) { []*Client{from, to}[who].Do("deleteMessage", message) })
		}
	})
	require.EqualValues(t, 3, s.Count(`SELECT count(DISTINCT id) FROM conversations`))
	require.EqualValues(t, 72, s.Count(`SELECT count(*) FROM messages WHERE body <> ''`))
	require.Empty(t, s.Audit(false))
}
