package s3

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
	"github.com/minio/minio-go/v7/pkg/signer"
)

func newClient(o *options) (*minio.Client, error) {
	endpoint, err := o.endpointURL()
	if err != nil {
		return nil, err
	}
	transport, err := newTransport(o.shared.setting("ca_bundle"))
	if err != nil {
		return nil, err
	}
	creds, err := findCredentials(o, transport)
	if err != nil {
		return nil, err
	}
	if basePath := strings.TrimRight(endpoint.Path, "/"); basePath != "" {
		transport = &basePathTransport{transport, basePath, creds, o.signingRegion()}
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds:           creds,
		Secure:          endpoint.Scheme == "https",
		Transport:       transport,
		Region:          o.signingRegion(), // without one, minio would call GetBucketLocation
		BucketLookup:    o.bucketLookup(endpoint),
		TrailingHeaders: o.checksumTrailer,
		MaxRetries:      o.attempts,
	})
	if err != nil {
		return nil, err
	}
	// minio rebuilds the name of an AWS host from the region and these two settings.
	dualStack := o.dualStack || strings.Contains(endpoint.Host, ".dualstack.")
	client.SetS3EnableDualstack(dualStack)
	if o.accelerate && dualStack {
		client.SetS3TransferAccelerate("s3-accelerate.dualstack.amazonaws.com")
	} else if o.accelerate {
		client.SetS3TransferAccelerate("s3-accelerate.amazonaws.com")
	}
	return client, checkRegionIsKnown(endpoint, o)
}

// checkRegionIsKnown refuses an AWS region that is newer than minio, which would send its requests to us-east-1.
func checkRegionIsKnown(endpoint *url.URL, o *options) error {
	if o.endpoint != "" || o.accelerate {
		return nil
	}
	// Presigning sends nothing, and is the only way to see the host that minio chooses.
	anyKeys := credentials.NewStaticV4("-", "-", "")
	probe, err := minio.New(endpoint.Host, &minio.Options{Creds: anyKeys, Region: o.region})
	if err != nil {
		return err
	}
	address, err := probe.PresignedGetObject(context.Background(), "bucket", "file", time.Second, nil)
	if err == nil && !strings.Contains(address.Host, o.region) {
		return fmt.Errorf("this release does not know the AWS region %q", o.region)
	}
	return err
}

// signingRegion has a default for stores that have no regions.
func (o *options) signingRegion() string { return cmp.Or(o.region, "us-east-1") }

func (o *options) endpointURL() (*url.URL, error) {
	endpoint := &url.URL{Scheme: "https", Host: o.awsHost("s3", o.dualStack)}
	if o.endpoint != "" {
		var err error
		endpoint, err = url.Parse(o.endpoint)
		if err != nil || (endpoint.Scheme != "http" && endpoint.Scheme != "https") {
			return nil, errors.New("the endpoint must be a URL that begins with http:// or https://")
		}
	}
	if o.disableHTTPS {
		endpoint.Scheme = "http"
	}
	return endpoint, nil
}

// awsHost returns the regional host of one of AWS's services.
func (o *options) awsHost(service string, dualStack bool) string {
	if o.fips {
		service += "-fips"
	}
	if dualStack {
		service += ".dualstack"
	}
	domain := "amazonaws.com"
	switch {
	case strings.HasPrefix(o.region, "cn-"):
		domain = "amazonaws.com.cn"
	case strings.HasPrefix(o.region, "eusc-"):
		domain = "amazonaws.eu"
	}
	return service + "." + o.signingRegion() + "." + domain
}

// bucketLookup puts the bucket's name in the host, as AWS's SDK does for any endpoint, unless that can't work.
func (o *options) bucketLookup(endpoint *url.URL) minio.BucketLookupType {
	hostIsIP := net.ParseIP(endpoint.Hostname()) != nil
	validInHost := s3utils.CheckValidBucketNameStrict(o.bucket) == nil
	breaksCertificate := endpoint.Scheme == "https" && strings.Contains(o.bucket, ".")
	if o.pathStyle || hostIsIP || !validInHost || breaksCertificate {
		return minio.BucketLookupPath
	}
	return minio.BucketLookupDNS
}

// newTransport trusts only the authorities in caBundle, if that names a file.
func newTransport(caBundle string) (http.RoundTripper, error) {
	transport, err := minio.DefaultTransport(true)
	if err != nil || caBundle == "" {
		return transport, err
	}
	certificates, err := os.ReadFile(caBundle)
	if err != nil {
		return nil, fmt.Errorf("AWS_CA_BUNDLE: %w", err)
	}
	transport.TLSClientConfig.RootCAs = x509.NewCertPool()
	if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("AWS_CA_BUNDLE: there is no certificate in %s", caBundle)
	}
	return transport, nil
}

// basePathTransport serves an endpoint that has a path, such as https://host/storage/v1/s3, which minio refuses.
// The signature covers the path, so the request is signed again.
type basePathTransport struct {
	next     http.RoundTripper
	basePath string
	creds    *credentials.Credentials
	region   string
}

func (t *basePathTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	keys, err := t.creds.GetWithContext(&credentials.CredContext{Context: r.Context()})
	if err != nil {
		return nil, err
	}
	r = r.Clone(r.Context())
	r.URL.Path = t.basePath + r.URL.Path
	r.URL.RawPath = s3utils.EncodePath(r.URL.Path)
	return t.next.RoundTrip(signer.SignV4(*r, keys.AccessKeyID, keys.SecretAccessKey, keys.SessionToken, t.region))
}
