package testenv

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/graph"
)

// V is variables, or an input object.
type V = map[string]any

var schema = graph.Schema()

// Endpoint is a running server, as its clients see it.
type Endpoint struct {
	URL         string // without a path
	Anon, Admin *Client

	t      testing.TB
	http   *http.Client
	before func()
	warmUp func()
}

// NewEndpoint returns the clients of the server at that address.
func NewEndpoint(t testing.TB, url string) *Endpoint {
	e := &Endpoint{URL: url, t: t, http: &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 512}}}
	t.Cleanup(e.http.CloseIdleConnections)
	e.Anon, e.Admin = e.WithToken(""), e.WithToken(AdminToken)
	return e
}

// WithToken returns a client that sends that token.
func (e *Endpoint) WithToken(token string) *Client { return &Client{Token: token, endpoint: e} }

// User signs in the user of that name, who is made on first use.
func (e *Endpoint) User(name string) *Client {
	e.t.Helper()
	payload := e.Admin.OK("issueSession", V{"externalId": name, "username": name}, "token user { id }")
	return &Client{ID: payload.Get("user.id").Str, Name: name, Token: payload.Get("token").Str, endpoint: e}
}

// Users signs in prefix0, prefix1 and so on.
func (e *Endpoint) Users(prefix string, n int) []*Client {
	users := make([]*Client, n)
	Parallel(n, 16, func(i int) { users[i] = e.User(fmt.Sprint(prefix, i)) })
	return users
}

// Client is one caller.
type Client struct {
	ID, Name, Token string
	endpoint        *Endpoint
}

// On returns the same caller on another node.
func (c *Client) On(e *Endpoint) *Client {
	return &Client{ID: c.ID, Name: c.Name, Token: c.Token, endpoint: e}
}

// Response is a whole GraphQL response.
type Response struct{ gjson.Result }

// Code returns the code of the first error, or "".
func (r Response) Code() string { return r.Get("errors.0.extensions.code").Str }

// Send posts one request, and reports a failure of the connection as an error.
func (c *Client) Send(query string, variables V) (Response, error) {
	return c.SendUntil(context.Background(), query, variables)
}

// SendUntil is Send for a client that hangs up when ctx ends.
func (c *Client) SendUntil(ctx context.Context, query string, variables V) (Response, error) {
	if c.endpoint.before != nil {
		c.endpoint.before()
	}
	body, err := json.Marshal(V{"query": query, "variables": variables})
	if err != nil {
		return Response{}, err
	}
	response, err := c.endpoint.http.Do(c.request(ctx, body))
	if err != nil {
		return Response{}, err
	}
	defer func() { _ = response.Body.Close() }()
	if body, err = io.ReadAll(response.Body); err == nil && !json.Valid(body) {
		err = fmt.Errorf("status %d, and no JSON: %q", response.StatusCode, body)
	}
	return Response{gjson.ParseBytes(body)}, err
}

func (c *Client) request(ctx context.Context, body []byte) *http.Request {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.URL+"/graphql", bytes.NewReader(body))
	require.NoError(c.endpoint.t, err)
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return request
}

// Try sends one request, whose response may hold errors.
func (c *Client) Try(query string, variables V) Response {
	c.endpoint.t.Helper()
	response, err := c.Send(query, variables)
	require.NoError(c.endpoint.t, err)
	return response
}

// Get returns the data of a request that must succeed. Nothing may be changing what a query reads.
func (c *Client) Get(query string, variables V) gjson.Result {
	t := c.endpoint.t
	t.Helper()
	response := c.Try(query, variables)
	require.False(t, response.Get("errors").Exists(), response.Raw)
	if c.endpoint.warmUp != nil && !strings.HasPrefix(query, "mutation") {
		c.endpoint.warmUp()
		require.Equal(t, response.Raw, c.Try(query, variables).Raw, "the warm answer differs from the first")
	}
	return response.Get("data")
}

// Node returns fields of the object with that id.
func (c *Client) Node(id, typeName, fields string) gjson.Result {
	c.endpoint.t.Helper()
	return c.Get(`query ($id: ID!) { node(id: $id) { ... on `+typeName+` { `+fields+` } } }`, V{"id": id}).Get("node")
}

// Mutation returns the document for one mutation, whose payload is "payload" and whose input $input.
func Mutation(name, fields string) string {
	return fmt.Sprintf(`mutation ($input: %s) { payload: %s(input: $input) { %s userErrors { code field message } } }`,
		schema.Mutation.Fields.ForName(name).Arguments.ForName("input").Type, name, fields)
}

// Mutate returns the payload of a mutation, which may hold a refusal.
func (c *Client) Mutate(name string, input V, fields string) gjson.Result {
	c.endpoint.t.Helper()
	return c.Get(Mutation(name, fields), V{"input": input}).Get("payload")
}

// OK returns the payload of a mutation that must not be refused.
func (c *Client) OK(name string, input V, fields string) gjson.Result {
	c.endpoint.t.Helper()
	payload := c.Mutate(name, input, fields)
	require.Equal(c.endpoint.t, "[]", payload.Get("userErrors").Raw)
	return payload
}

// Refusal returns a mutation's refusal as "CODE field", or "" if there is none.
func (c *Client) Refusal(name string, input V) string {
	c.endpoint.t.Helper()
	return RefusalIn(c.Mutate(name, input, ""))
}

// RefusalIn returns a payload's refusal as "CODE field", or "".
func RefusalIn(payload gjson.Result) string {
	return strings.TrimSpace(payload.Get("userErrors.0.code").Str + " " + payload.Get("userErrors.0.field").Str)
}

// Post publishes a post and returns its id.
func (c *Client) Post(body string) string {
	c.endpoint.t.Helper()
	return c.OK("createPost", V{"body": body}, "post { id }").Get("post.id").Str
}

// Comment comments on a post, or answers a comment, and returns the new one's id.
func (c *Client) Comment(subjectID, body string) string {
	c.endpoint.t.Helper()
	return c.OK("createComment", V{"subjectId": subjectID, "body": body}, "comment { id }").Get("comment.id").Str
}

// Message sends a message, and returns its id and its conversation's.
func (c *Client) Message(to *Client, body string) (id, conversationID string) {
	c.endpoint.t.Helper()
	sent := c.OK("sendMessage", V{"recipientId": to.ID, "body": body}, "message { id conversation { id } }").Get("message")
	return sent.Get("id").Str, sent.Get("conversation.id").Str
}

// Viewer returns fields of the viewer.
func (c *Client) Viewer(fields string) gjson.Result {
	c.endpoint.t.Helper()
	return c.Get(`{ viewer { `+fields+` } }`, nil).Get("viewer")
}

// Promote gives the user a role.
func (c *Client) Promote(role string) *Client {
	c.endpoint.t.Helper()
	c.endpoint.Admin.OK("setRole", V{"userId": c.ID, "role": role}, "")
	return c
}

// Do runs a mutation that takes only an id, and must not be refused.
func (c *Client) Do(name, id string) {
	c.endpoint.t.Helper()
	c.OK(name, V{"id": id}, "")
}

// Fund credits the user's wallet.
func (c *Client) Fund(amount int64) {
	c.endpoint.t.Helper()
	c.endpoint.Admin.OK("creditWallet", V{"userId": c.ID, "amount": amount, "idempotencyKey": rand.Text()}, "")
}

// Balance returns what the user's wallet holds.
func (c *Client) Balance() int64 {
	c.endpoint.t.Helper()
	return c.Try(`{ viewer { wallet { balance } } }`, nil).Get("data.viewer.wallet.balance").Int()
}

// SendPacket sends a red packet and returns its id. More is the rest of the input.
func (c *Client) SendPacket(total, shares int64, more V) string {
	c.endpoint.t.Helper()
	input := V{"idempotencyKey": rand.Text(), "totalAmount": total, "shareCount": shares}
	maps.Copy(input, more)
	return c.OK("sendRedPacket", input, "redPacket { id }").Get("redPacket.id").Str
}

// Place adds a place and returns its id.
func (e *Endpoint) Place(name, category string, latitude, longitude float64) string {
	e.t.Helper()
	return e.Admin.OK("createPlace", V{"name": name, "category": category, "latitude": latitude, "longitude": longitude}, "place { id }").Get("place.id").Str
}

// Voucher puts one on sale and returns its id. More is the rest of the input.
func (e *Endpoint) Voucher(placeID string, price int64, more V) string {
	e.t.Helper()
	input := V{"placeId": placeID, "name": "voucher", "price": price, "faceValue": 2 * price}
	maps.Copy(input, more)
	return e.Admin.OK("createVoucher", input, "voucher { id }").Get("voucher.id").Str
}

// Parallel calls f for 0 to n-1, from that many goroutines, and waits for them.
func Parallel(n, goroutines int, f func(i int)) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range goroutines {
		all.Go(func() {
			for i := next.Add(1); i <= int64(n); i = next.Add(1) {
				f(int(i - 1))
			}
		})
	}
	all.Wait()
}

// Aliases returns a field that many times, as a0, a1 and so on.
func Aliases(n int, field string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, "a%d: %s ", i, field)
	}
	return all.String()
}
