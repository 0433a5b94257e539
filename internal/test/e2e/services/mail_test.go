//go:build slow

package services

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

// newNode returns the settings of a node on new servers.
func newNode(t *testing.T, more ...string) []string {
	redis, _ := testenv.Redis(t, t.TempDir())
	return append(testenv.Env(testenv.Database(t), redis.URL), append(more, "RENAO_DATA_DIR="+t.TempDir())...)
}

func TestMailReachesMailpitAlsoAfterItWasDown(t *testing.T) {
	cert, key := testenv.Certificate(t)
	for url, flags := range map[string][]string{
		"smtp://renao:p%40ss@ADDRESS":        {"--smtp-auth-allow-insecure"},
		"smtp://renao:p%40ss@ADDRESS?tls=on": {"--smtp-require-starttls", "--smtp-tls-cert", cert, "--smtp-tls-key", key},
		"smtps://renao:p%40ss@ADDRESS":       {"--smtp-require-tls", "--smtp-tls-cert", cert, "--smtp-tls-key", key},
	} {
		t.Run(flags[0], func(t *testing.T) {
			t.Parallel()
			smtp, web := "127.0.0.1:"+testenv.FreePort(t), "127.0.0.1:"+testenv.FreePort(t)
			node := testenv.Start(t, testenv.Command(t, newNode(t, "SSL_CERT_FILE="+cert,
				"RENAO_SMTP_URL="+strings.Replace(url, "ADDRESS", smtp, 1), "RENAO_MAIL_FROM=热闹 <hello@example.com>")))
			user := node.Register("张三", "zhang@example.com")
			testenv.Await(t, "the first attempt", func() bool { return strings.Contains(node.Log.String(), "could not be sent") })
			testenv.Daemon(t, exec.Command("mailpit", append(flags, "--smtp", smtp, "--listen", web, "--database", filepath.Join(t.TempDir(), "mail.db"),
				"--disable-version-check", "--smtp-disable-rdns", "--smtp-auth-file", testenv.File(t, []byte("renao:p@ss\n")))...), "http://"+web+"/readyz")

			tokenIn := func(subject string) string {
				var mail gjson.Result
				testenv.Await(t, subject, func() bool {
					_, body := node.Anon.HTTP(http.MethodGet, "http://"+web+"/api/v1/message/latest", nil)
					mail = gjson.ParseBytes(body)
					return mail.Get("Subject").Str == subject
				})
				require.JSONEq(t, `[{"Name": "热闹", "Address": "hello@example.com"}, ["zhang@example.com"]]`, mail.Get("[From,To.#.Address]").Raw)
				require.Contains(t, mail.Get("Text").Str, "张三")
				return regexp.MustCompile(node.URL + `/account#\w+=(\w+)`).FindStringSubmatch(mail.Get("Text").Str)[1]
			}
			node.Anon.OK("activateEmail", V{"token": tokenIn("Confirm your address on 热闹")}, "")
			node.Anon.OK("requestPasswordReset", V{"email": "zhang@example.com"}, "")
			require.Equal(t, user.ID, node.SignIn("resetPassword", V{"token": tokenIn("Choose a new password on 热闹"), "newPassword": "another one"}).ID)
			require.NotRegexp(t, `zhang@|p@ss|p%40ss`, node.Log.String())
		})
	}
}
