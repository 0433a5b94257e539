package localdb

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
)

// verifier is what PostgreSQL stores of a password (RFC 5802), made with one iteration. Its own
// 4,096 cost every connection milliseconds, and add nothing to a password that is random.
func verifier(password string) string {
	sign := func(key []byte, text string) []byte {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(text))
		return mac.Sum(nil)
	}
	encode := base64.StdEncoding.EncodeToString
	salt := rand.Text()
	salted := sign([]byte(password), salt+"\x00\x00\x00\x01")
	stored := sha256.Sum256(sign(salted, "Client Key"))
	serverKey := sign(salted, "Server Key")
	return fmt.Sprintf("SCRAM-SHA-256$1:%s$%s:%s", encode([]byte(salt)), encode(stored[:]), encode(serverKey))
}
