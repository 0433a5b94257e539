package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestViewerChangedFollowsTheBadgesAndTheWalletFromAnotherNode(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		bob.Fund(3)
		post, packet := alice.Post("x"), bob.SendPacket(3, 1, nil)
		events := alice.On(s.AddNode().Endpoint).OverSocket(`subscription {
			viewerChanged { messages: unreadMessageCount notifications: unreadNotificationCount wallet { balance } } }`, nil)
		next := func(messages, notifications, balance int) {
			t.Helper()
			is(t, fmt.Sprintf(`{"messages": %d, "notifications": %d, "wallet": {"balance": "%d"}}`, messages, notifications, balance), events.Next())
		}
		next(0, 0, 0)

		_, conversation := bob.Message(alice, "x")
		next(1, 0, 0)
		alice.OK("markConversationRead", V{"id": conversation}, "")
		next(0, 0, 0)
		message, _ := bob.Message(alice, "x")
		next(1, 0, 0)
		alice.Do("deleteMessage", message)
		next(0, 0, 0)

		alice.Message(bob, "changes nothing of hers")
		alice.OK("markNotificationsRead", V{}, "")
		alice.Fund(5)
		next(0, 0, 5)
		alice.Do("claimRedPacket", packet)
		next(0, 0, 8)
		alice.SendPacket(2, 1, nil)
		next(0, 0, 6)

		for _, undo := range []func(){
			func() { bob.Do("unlike", post) },
			func() { alice.OK("markNotificationsRead", V{}, "") },
			func() { alice.Do("deletePost", post) },
			func() { alice.Do("block", bob.ID) },
		} {
			post = alice.Post("x")
			bob.Do("like", post)
			s.AwaitJobs()
			next(0, 1, 6)
			undo()
			s.AwaitJobs()
			next(0, 0, 6)
		}
	})
}
