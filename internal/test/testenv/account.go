package testenv

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Password is that of everyone whom Register signs up.
const Password = "long enough"

// Register signs up a user with a password. The address may be empty.
func (e *Endpoint) Register(name, email string) *Client {
	e.t.Helper()
	return e.SignIn("register", V{"username": name, "password": Password, "email": email})
}

// SignIn runs a mutation that starts a session, and must not be refused.
func (e *Endpoint) SignIn(mutation string, input V) *Client {
	e.t.Helper()
	payload := e.Anon.OK(mutation, input, "token user { id username }")
	return &Client{ID: payload.Get("user.id").Str, Name: payload.Get("user.username").Str, Token: payload.Get("token").Str, endpoint: e}
}

// SignedIn reports whether the client's token is still good.
func (c *Client) SignedIn() bool {
	c.endpoint.t.Helper()
	return c.Try(`{ viewer { id } }`, nil).Get("data.viewer.id").Exists()
}

// Sent waits for the messages on their way, and takes all of them from the outbox.
func (s *Site) Sent() (messages []string) {
	s.t.Helper()
	Await(s.t, "the messages to be sent", func() bool {
		return s.Count(`SELECT count(*) FROM river_job WHERE kind = 'account.send' AND finalized_at IS NULL`) == 0
	})
	paths, err := filepath.Glob(filepath.Join(s.DataDir, "outbox", "*"))
	require.NoError(s.t, err)
	for _, path := range paths {
		message, err := os.ReadFile(path)
		require.NoError(s.t, err)
		require.NoError(s.t, os.Remove(path))
		messages = append(messages, string(message))
	}
	return messages
}

var secretInMessage = regexp.MustCompile(`(?:#activate=|#reset=|"code":")(\w+)`)

// SentSecret returns the token or the code in the one message that has been sent.
func (s *Site) SentSecret() string {
	s.t.Helper()
	messages := s.Sent()
	require.Len(s.t, messages, 1)
	require.Regexp(s.t, secretInMessage, messages[0])
	return secretInMessage.FindStringSubmatch(messages[0])[1]
}

// PNG returns a black image.
func PNG(t testing.TB, width, height int) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

// HTTP sends a request that is not GraphQL to a path or a URL, and returns the answer with its body.
func (c *Client) HTTP(method, url string, body []byte, headers ...string) (*http.Response, []byte) {
	t := c.endpoint.t
	t.Helper()
	if strings.HasPrefix(url, "/") {
		url = c.endpoint.URL + url
	}
	request, err := http.NewRequestWithContext(context.Background(), method, url, bytes.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+c.Token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := c.endpoint.http.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(response.Body)
	require.NoError(t, err)
	return response, body
}

// Status returns that of a GET.
func (c *Client) Status(url string) int {
	c.endpoint.t.Helper()
	response, _ := c.HTTP(http.MethodGet, url, nil)
	return response.StatusCode
}

// Upload returns a new image of the user's, of that size.
func (c *Client) Upload(width, height int) gjson.Result {
	c.endpoint.t.Helper()
	response, body := c.HTTP(http.MethodPost, "/images", PNG(c.endpoint.t, width, height))
	require.Equal(c.endpoint.t, http.StatusCreated, response.StatusCode, string(body))
	return gjson.ParseBytes(body)
}
