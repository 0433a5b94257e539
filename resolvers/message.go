package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/message"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/social/policy"
)

var (
	conversationType  = publicid.NewType(9)
	messageType       = publicid.NewType(10)
	conversationsList = publicid.NewList(142)
	messagesList      = publicid.NewList(143)

	messagesByID        = dataloaders.NewSource((*message.Store).Messages)
	conversationsByID   = dataloaders.NewSource((*message.Store).Conversations)
	conversationsByUser = dataloaders.NewSource((*message.Store).ConversationsWith)
	mailboxes           = dataloaders.NewSource((*message.Store).Mailboxes)
)

func init() {
	addNodeType(conversationType, (*builder).conversations)
	addNodeType(messageType, (*builder).messages)
	userFields = append(userFields, (*builder).fillConversations)
	viewerFields = append(viewerFields, (*builder).fillUnreadMessages)
}

type conversationResolver struct{ *Resolver }

func (r *Resolver) Conversation() graph.ConversationResolver { return conversationResolver{r} }

var messagesIn = nested{messagesList, dataloaders.NewSource((*message.Store).In)}

// own names things as the caller has them, which is the only way to a message or a conversation.
func (b *builder) own(ids []int64) []message.Own {
	return xslices.Map(ids, func(id int64) message.Own {
		if id == 0 || b.caller.UserID == 0 {
			return message.Own{}
		}
		return message.Own{UserID: b.caller.UserID, ID: id}
	})
}

func (b *builder) messages(ids []int64, sel selection) []*graph.Message {
	messages, all := objects(b, messagesByID, b.own(ids), sel, policy.LookUp, (*message.Message).Facts, func(m *message.Message) *graph.Message {
		return &graph.Message{ID: b.ids.ID(messageType, m.ID), Body: m.Body, CreatedAt: m.CreatedAt}
	})
	link(all, sel.of("conversation"), b.conversations,
		func(m *message.Message) int64 { return m.ConversationID }, func(m *graph.Message, c *graph.Conversation) { m.Conversation = c })
	link(all, sel.of("sender"), b.users,
		func(m *message.Message) int64 { return m.SenderID }, func(m *graph.Message, u *graph.User) { m.Sender = u })
	linkViewer(b, all, sel, func(m *graph.Message, v *graph.Viewer) { m.Viewer = v })
	return messages
}

func (b *builder) conversations(ids []int64, sel selection) []*graph.Conversation {
	return b.conversationsBy(conversationsByID, ids, sel)
}

func (b *builder) conversationsWith(userIDs []int64, sel selection) []*graph.Conversation {
	return b.conversationsBy(conversationsByUser, userIDs, sel)
}

func (b *builder) conversationsBy(source *dataloaders.Source[message.Own, *message.Conversation], ids []int64, sel selection) []*graph.Conversation {
	conversations, all := objects(b, source, b.own(ids), sel, policy.LookUp, (*message.Conversation).Facts, func(c *message.Conversation) *graph.Conversation {
		return &graph.Conversation{Key: c.ID, ID: b.ids.ID(conversationType, c.ID), UnreadCount: c.UnreadCount}
	})
	link(all, sel.of("other"), b.users,
		func(c *message.Conversation) int64 { return c.OtherID }, func(c *graph.Conversation, u *graph.User) { c.Other = u })
	link(all, sel.of("lastMessage"), b.messages,
		func(c *message.Conversation) int64 { return c.LastMessageID }, func(c *graph.Conversation, m *graph.Message) { c.LastMessage = m })
	prefetch(b, all, func(c *message.Conversation) int64 { return c.ID }, sel, "messages", messagesIn.always, b.messages)
	return conversations
}

func (b *builder) fillConversations(all builtUsers, sel selection) {
	link(all, sel.of("conversationWithViewer"), b.conversationsWith,
		userID, func(u *graph.User, c *graph.Conversation) { u.ConversationWithViewer = c })
}

func (b *builder) fillUnreadMessages(viewer *graph.Viewer, sel selection) {
	if sel.has("unreadMessageCount") {
		viewer.UnreadMessageCount = load(b, mailboxes, []mirror.Ask{{ID: viewer.Key}})[0].Count
	}
}

func (r viewerResolver) Conversations(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.ConversationConnection, error) {
	b, sel := r.build(ctx)
	p := paging{conversationsList, first, after}
	found, conversations := fetchNodes(b, p, sel, func(p page.Request) (page.Page[page.Key], error) {
		return store[message.Store](r).Latest(ctx, viewer.Key, p)
	}, b.conversations)
	var c graph.ConversationConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, conversations, func(cursor string, _ page.Key, node *graph.Conversation) *graph.ConversationEdge {
		return &graph.ConversationEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r conversationResolver) Messages(ctx context.Context, in *graph.Conversation, first int64, after *string) (*graph.MessageConnection, error) {
	b, sel := r.build(ctx)
	p, read := messagesIn.of(ctx, r.Resolver, in.Key, first, after)
	found, messages := fetchNodes(b, p, sel, read, b.messages)
	var c graph.MessageConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, messages, func(cursor string, _ page.Key, node *graph.Message) *graph.MessageEdge {
		return &graph.MessageEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r mutationResolver) SendMessage(ctx context.Context, input graph.SendMessageInput) (*graph.MessagePayload, error) {
	b, sel := r.build(ctx)
	id, err := store[message.Store](r).Send(ctx, b.caller, r.ids.Number(publicid.User, input.RecipientID), input.Body, input.IdempotencyKey)
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.MessagePayload{UserErrors: userErrors}, err
	}
	payload := &graph.MessagePayload{Message: one(b.messages, id, sel.of("message"))}
	return payload, b.err
}

func (r mutationResolver) MarkConversationRead(ctx context.Context, input graph.MarkConversationReadInput) (*graph.ConversationPayload, error) {
	b, sel := r.build(ctx)
	id := r.ids.Number(conversationType, input.ID)
	if err := store[message.Store](r).MarkRead(ctx, b.caller, id, r.optional(messageType, input.UpToMessageID)); err != nil {
		userErrors, err := refusal(err)
		return &graph.ConversationPayload{UserErrors: userErrors}, err
	}
	payload := &graph.ConversationPayload{Conversation: one(b.conversations, id, sel.of("conversation")), Viewer: b.viewer(sel.of("viewer"))}
	return payload, b.err
}

func (r mutationResolver) DeleteMessage(ctx context.Context, input graph.IDInput) (*graph.DeleteMessagePayload, error) {
	b, sel := r.build(ctx)
	conversationID, err := store[message.Store](r).Delete(ctx, b.caller, r.ids.Number(messageType, input.ID))
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.DeleteMessagePayload{UserErrors: userErrors}, err
	}
	payload := &graph.DeleteMessagePayload{
		DeletedID: &input.ID, Conversation: one(b.conversations, conversationID, sel.of("conversation")), Viewer: b.viewer(sel.of("viewer")),
	}
	return payload, b.err
}

func (r subscriptionResolver) MessageReceived(ctx context.Context) (<-chan *graph.Message, error) {
	return arrivals(ctx, r.Resolver, message.Topic, store[message.Store](r).Since, (*builder).messages)
}
