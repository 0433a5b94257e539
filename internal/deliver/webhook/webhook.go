// Package webhook calls the operator's own server, signed as the Standard Webhooks specification says.
package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/renao-social/renao/internal/deliver/spool"
)

// timeout leaves a job the time to report a server that does not answer.
const timeout = 8 * time.Second

// Endpoint is a URL of the operator's, and the key that signs requests to it.
type Endpoint struct {
	// URL is nil where messages go to Spool instead.
	URL   *url.URL
	Spool spool.Spool

	Key []byte
}

// A redirect would take the code to a place that the operator has not named.
var client = &http.Client{
	Timeout:       timeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// SendCode has the operator send a sign-in code to a phone. The request's format is part of the public
// interface. A retry has the same id.
func (e *Endpoint) SendCode(ctx context.Context, id, phone, code string, expiresAt time.Time) error {
	now := time.Now()
	body, _ := json.Marshal(map[string]any{ // strings can't fail
		"type": "phone.code", "timestamp": now.UTC().Format(time.RFC3339),
		"data": map[string]string{"phone": phone, "code": code, "expiresAt": expiresAt.UTC().Format(time.RFC3339)},
	})
	if e.URL == nil {
		return e.Spool.Write(body, ".json", "RENAO_SMS_WEBHOOK_URL")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	id = "msg_" + id
	sentAt := strconv.FormatInt(now.Unix(), 10)
	mac := hmac.New(sha256.New, e.Key)
	mac.Write([]byte(id + "." + sentAt + "." + string(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Webhook-Id", id)
	request.Header.Set("Webhook-Timestamp", sentAt)
	request.Header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))

	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err // without the URL, which may hold a key
	}
	_ = response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answered with status %d", response.StatusCode)
	}
	return nil
}
