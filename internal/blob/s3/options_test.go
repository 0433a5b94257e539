//go:build slow

package s3

import (
	"encoding/pem"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7/pkg/signer"
	"github.com/stretchr/testify/require"
)

func TestTheURLChoosesTheAddress(t *testing.T) {
	isolateWithKeys(t)
	const aws, other = "pics?region=eu-west-1", "pics?endpoint=https://store.test"
	for address, want := range map[string]string{
		aws:                                     "https://pics.s3.eu-west-1.amazonaws.com/a",
		aws + "&prefix=site/&awssdk=v2":         "https://pics.s3.eu-west-1.amazonaws.com/site/a",
		aws + "&use_path_style=true":            "https://s3.eu-west-1.amazonaws.com/pics/a",
		aws + "&disable_https=true":             "http://pics.s3.eu-west-1.amazonaws.com/a",
		aws + "&dualstack=true":                 "https://pics.s3.dualstack.eu-west-1.amazonaws.com/a",
		aws + "&accelerate=true":                "https://pics.s3-accelerate.amazonaws.com/a",
		aws + "&accelerate=true&dualstack=true": "https://pics.s3-accelerate.dualstack.amazonaws.com/a",
		"pics?region=us-east-2&fips=true":       "https://pics.s3-fips.us-east-2.amazonaws.com/a",
		"pics?region=cn-north-1":                "https://pics.s3.cn-north-1.amazonaws.com.cn/a",
		"my.pics?region=eu-west-1":              "https://s3.eu-west-1.amazonaws.com/my.pics/a",
		other:                                   "https://pics.store.test/a",
		other + "&disable_https=true":           "http://pics.store.test/a",
		other + "&s3ForcePathStyle=true":        "https://store.test/pics/a",
		other + "&hostname_immutable=true":      "https://store.test/pics/a",
		"pics?endpoint=http://127.0.0.1:9":      "http://127.0.0.1:9/pics/a",
	} {
		b := open(t, "s3://"+address).(*bucket)
		// Presigning builds the address as a request would, and sends nothing.
		u, err := b.client.PresignedGetObject(t.Context(), b.options.bucket, b.key("a"), time.Minute, nil)
		require.NoError(t, err, address)
		u.RawQuery = ""
		require.Equal(t, want, u.String(), address)
	}
}

func TestABadURLIsRefusedWithItsCause(t *testing.T) {
	isolateWithKeys(t)
	const valid = "s3://pics?region=eu-west-1"
	for address, want := range map[string]string{
		"gs://pics":                            "s3://",
		"s3://?region=eu-west-1":               "Bucket name",
		"s3://pics":                            "no region",
		"s3://pics?region=xx-new-1":            `"xx-new-1"`,
		valid + "&colour=red":                  `unknown query parameter "colour"`,
		valid + "&fips=perhaps":                "fips must be true or false",
		valid + "&ssetype=rot13":               "ssetype must be one of",
		valid + "&endpoint=store.test":         "http://",
		valid + "&profile=absent":              `"absent"`,
		valid + "&role=admin":                  "ARN",
		valid + "&role_duration=1h":            "need role=",
		valid + "&role=arn:r&role_duration=1y": "role_duration must be a duration",
		valid + "&role=arn:r&anonymous=true":   "anonymous",
	} {
		_, err := Open(address)
		require.ErrorContains(t, err, want, address)
		require.ErrorContains(t, err, "RENAO_IMAGE_BUCKET", address)
	}
}

func TestAnUploadHasTheHeadersThatTheURLAsksFor(t *testing.T) {
	isolateWithKeys(t)
	store := record(t, nil)
	for query, want := range map[string]map[string]string{
		"": {
			"Content-Type": "image/png", "Cache-Control": "public, max-age=86400, immutable", "Content-Length": "6",
			"Content-Md5": "05mEggjai4CjBq8P1iuwPw==", "X-Amz-Trailer": "", "X-Amz-Server-Side-Encryption": "",
		},
		"&ssetype=aes256": {"X-Amz-Server-Side-Encryption": "AES256"},
		"&ssetype=aws:kms:dsse&kmskeyid=k": {
			"X-Amz-Server-Side-Encryption": "aws:kms:dsse", "X-Amz-Server-Side-Encryption-Aws-Kms-Key-Id": "k",
		},
		"&request_checksum_calculation=when_supported": {"X-Amz-Trailer": "x-amz-checksum-crc32"},
		"&anonymous=true": {"Authorization": ""},
	} {
		require.NoError(t, put(t, open(t, "s3://pics?endpoint="+store.URL+query)))
		header := store.takeOne(t).Header
		for name, value := range want {
			require.Equal(t, value, header.Get(name), "%s of %q", name, query)
		}
	}
}

func TestTheEndpointAndRegionComeFromVariablesOrTheProfile(t *testing.T) {
	store := record(t, nil)
	for name, variables := range map[string]map[string]string{
		"service variable": {"AWS_ENDPOINT_URL_S3": store.URL, "AWS_ENDPOINT_URL": "http://127.0.0.1:9", "AWS_REGION": "r1"},
		"general variable": {"AWS_ENDPOINT_URL": store.URL, "AWS_DEFAULT_REGION": "r1"},
		"profile":          {"AWS_CONFIG_FILE": writeFile(t, "[default]\nregion = r1 # near\nendpoint_url = "+store.URL)},
		"services section": {"AWS_CONFIG_FILE": writeFile(t,
			"[default]\nregion = r1\nservices = own\n[services own]\ns3 =\n  endpoint_url = "+store.URL+"\n")},
	} {
		t.Run(name, func(t *testing.T) {
			isolateWithKeys(t)
			for name, value := range variables {
				t.Setenv(name, value)
			}
			b := open(t, "s3://pics").(*bucket)
			require.Equal(t, store.URL, b.client.EndpointURL().String()) // before anything is sent
			require.NoError(t, put(t, b))
			require.Contains(t, store.takeOne(t).Header.Get("Authorization"), "/r1/s3/aws4_request")
		})
	}
}

func TestAnEndpointMayHaveAPath(t *testing.T) {
	isolateWithKeys(t)
	store := record(t, nil)
	bucket := open(t, "s3://pics?region=r1&endpoint="+store.URL+"/storage/v1/s3")
	for { // until both signatures are made in the same second
		require.NoError(t, put(t, bucket))
		received := store.takeOne(t)
		require.Equal(t, "/storage/v1/s3/pics/a.png", received.URL.Path)

		unsigned := received.Clone(t.Context())
		unsigned.Header.Del("Content-Length") // the transport adds it after signing
		expected := signer.SignV4(*unsigned, "id", "secret", "", "r1")
		if expected.Header.Get("X-Amz-Date") == received.Header.Get("X-Amz-Date") {
			require.Equal(t, expected.Header.Get("Authorization"), received.Header.Get("Authorization"))
			return
		}
	}
}

func TestACABundleMakesAPrivateCertificateTrusted(t *testing.T) {
	isolateWithKeys(t)
	store := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer store.Close()
	address := "s3://pics?endpoint=" + store.URL
	require.ErrorContains(t, put(t, open(t, address)), "certificate")

	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: store.Certificate().Raw})
	t.Setenv("AWS_CA_BUNDLE", writeFile(t, string(bundle)))
	require.NoError(t, put(t, open(t, address)))

	t.Setenv("AWS_CA_BUNDLE", writeFile(t, "words"))
	_, err := Open(address)
	require.ErrorContains(t, err, "AWS_CA_BUNDLE")
}

func TestAWholeFileTakesOneRequestAndARangeTwo(t *testing.T) {
	isolateWithKeys(t)
	store := record(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Now(), strings.NewReader("0123456789"))
	})
	bucket := open(t, "s3://pics?endpoint="+store.URL)
	for byteRange, want := range map[string][]any{"": {"0123456789", 1}, "bytes=0-1": {"01", 1}, "bytes=4-6": {"456", 2}} {
		file, err := bucket.Open(t.Context(), "a.png")
		require.NoError(t, err)
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Header.Set("Range", byteRange)
		http.ServeContent(response, request, "a.png", file.ModTime, file)
		require.NoError(t, file.Close())
		require.Equal(t, want, []any{response.Body.String(), len(store.take())}, byteRange)
	}
}

func TestAMissingFileIsNoErrorToLookForOrToRemove(t *testing.T) {
	isolateWithKeys(t)
	store := record(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		_, _ = io.WriteString(w, "<Error><Code>NoSuchKey</Code></Error>")
	})
	bucket := open(t, "s3://pics?endpoint="+store.URL)
	_, err := bucket.Open(t.Context(), "a.png")
	require.ErrorIs(t, err, fs.ErrNotExist)
	there, err := bucket.Has(t.Context(), "a.png")
	require.NoError(t, err)
	require.False(t, there)
	require.NoError(t, bucket.Remove(t.Context(), "a.png"))

	answers200 := record(t, nil)
	require.NoError(t, open(t, "s3://pics?endpoint="+answers200.URL).Remove(t.Context(), "a.png"))
}
