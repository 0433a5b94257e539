package courier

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
)

// A redirect would take the code to a place that the operator has not named.
var client = &http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Code has the operator send a sign-in code to a phone. The request follows the Standard Webhooks
// specification, and its format is part of the public interface. A retry has the same id.
func (c *Courier) Code(ctx context.Context, id, phone, code string, expiresAt time.Time) error {
	now := time.Now()
	body, _ := json.Marshal(map[string]any{ // strings can't fail
		"type": "phone.code", "timestamp": now.UTC().Format(time.RFC3339),
		"data": map[string]string{"phone": phone, "code": code, "expiresAt": expiresAt.UTC().Format(time.RFC3339)},
	})
	if c.Webhook == nil {
		return c.keep(body, ".json", "RENAO_SMS_WEBHOOK_URL")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Webhook.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	id, sentAt, mac := "msg_"+id, strconv.FormatInt(now.Unix(), 10), hmac.New(sha256.New, c.WebhookKey)
	mac.Write([]byte(id + "." + sentAt + "." + string(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Webhook-Id", id)
	request.Header.Set("Webhook-Timestamp", sentAt)
	request.Header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))

	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err // without the URL, which may hold a key
	}
	if _ = response.Body.Close(); response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answered with status %d", response.StatusCode)
	}
	return nil
}
