package resolvers_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/test/testenv"
)

// hastySMTP hangs up on a command once it has accepted a message. It reports the name in the greeting of each.
func hastySMTP(t *testing.T, hangUpOn string) (address string, accepted chan string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	accepted = make(chan string, 10)
	converse := func(conn net.Conn) {
		defer func() { _ = conn.Close() }()
		say := func(reply string) { _, _ = io.WriteString(conn, reply+"\r\n") }
		say("220 ready")
		greeting, inData := "", false
		for lines := bufio.NewScanner(conn); lines.Scan(); {
			switch command, argument, _ := strings.Cut(lines.Text(), " "); {
			case inData && command != ".":
				continue
			case inData:
				inData = false
				accepted <- greeting
			case command == hangUpOn:
				return
			case command == "EHLO":
				greeting = argument
			case command == "DATA":
				inData = true
				say("354 go on")
				continue
			}
			say("250 ok")
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go converse(conn)
		}
	}()
	return listener.Addr().String(), accepted
}

func TestAcceptedMailIsNotSentAgainAndTheGreetingIsADomainName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ hangUpOn, publicURL, greeting string }{
		{"QUIT", "https://social.example.com", "social.example.com"},
		{"RSET", "http://127.0.0.1:8080", "example.org"},
	} {
		address, accepted := hastySMTP(t, c.hangUpOn)
		s := testenv.NewSite(t, testenv.Warm, "--smtp-url=smtp://"+address, "--mail-from=hello@example.org", "--public-url="+c.publicURL)
		s.Register("alice", "alice@example.com")
		require.Equal(t, c.greeting, <-accepted)
		s.Sent()
		require.Empty(t, accepted)
		require.NotContains(t, s.Log.String(), "could not be sent")
	}
}

func TestAWebhookSecretIsReadAsTheLibrariesReadIt(t *testing.T) {
	t.Parallel()
	const unprefixed = "0123456789abcdef0123456789abcdef"
	verifier, err := webhooks.NewWebhook(unprefixed)
	require.NoError(t, err)
	verdicts := make(chan error, 1)
	operator := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		verdicts <- verifier.Verify(body, r.Header)
	}))
	defer operator.Close()
	s := testenv.NewSite(t, testenv.Warm, "--sms-webhook-url="+operator.URL, "--sms-webhook-secret="+unprefixed)
	s.Anon.OK("requestPhoneCode", V{"phone": number}, "")
	require.NoError(t, <-verdicts)

	_, err = kong.Must(new(config.Server)).Parse([]string{"--sms-webhook-url=" + operator.URL, "--sms-webhook-secret=a phrase that is not base64"})
	require.ErrorContains(t, err, "whsec_ and the base64")
}
