package s3

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/encrypt"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

const defaultAttempts = 3

// options are a bucket's URL, completed from the environment and the shared files.
type options struct {
	bucket, prefix string
	region         string
	endpoint       string // empty for AWS's own
	pathStyle      bool
	disableHTTPS   bool
	dualStack      bool
	fips           bool
	accelerate     bool

	checksumTrailer bool
	encryption      encrypt.ServerSide // nil for the bucket's default
	attempts        int

	shared    *sharedConfig
	anonymous bool
	role      role // assumed with the credentials that are found, if it has an ARN
}

func parseOptions(u *url.URL) (*options, error) {
	if u.Scheme != "s3" {
		return nil, errors.New("it must begin with s3://")
	}
	if err := s3utils.CheckValidBucketName(u.Host); err != nil {
		return nil, err
	}
	p := &parameters{unread: u.Query()}
	shared, err := loadSharedConfig(p.text("profile"))
	if err != nil {
		return nil, err
	}
	o := &options{
		bucket:       u.Host,
		prefix:       p.text("prefix"),
		region:       cmp.Or(p.text("region"), shared.region()),
		endpoint:     cmp.Or(p.text("endpoint"), shared.endpoint("s3")),
		disableHTTPS: p.flag("disable_https"),
		dualStack:    p.flag("dualstack") || shared.enabled("use_dualstack_endpoint"),
		fips:         p.flag("fips") || shared.enabled("use_fips_endpoint"),
		accelerate:   p.flag("accelerate"),
		attempts:     defaultAttempts,
		shared:       shared,
		anonymous:    p.flag("anonymous"),
		role: role{
			arn:         p.text("role"),
			sessionName: p.text("role_session_name"),
			externalID:  p.text("role_external_id"),
			duration:    p.duration("role_duration"),
			tokenFile:   p.text("web_identity_token_file"),
		},
	}
	for _, name := range []string{"use_path_style", "s3ForcePathStyle"} {
		o.pathStyle = p.flag(name) || o.pathStyle
	}
	if p.flag("hostname_immutable") && o.endpoint != "" { // the endpoint is used as it is written
		o.pathStyle = true
		o.disableHTTPS = false
	}

	const checksums = "request_checksum_calculation"
	mode := cmp.Or(p.choice(checksums, "when_required", "when_supported"), variable(checksums))
	o.checksumTrailer = strings.EqualFold(mode, "when_supported")
	sse := encryption{
		algorithm: p.choice("ssetype", "AES256", "aws:kms", "aws:kms:dsse", "aws:fsx"),
		keyID:     p.text("kmskeyid"),
	}
	if sse != (encryption{}) {
		o.encryption = sse
	}
	if attempts, _ := strconv.Atoi(shared.setting("max_attempts")); attempts > 0 {
		o.attempts = attempts
	}

	// These tune only AWS's SDK. A URL may have them, and they change nothing.
	for _, name := range []string{"awssdk", "rate_limiter_capacity", "response_checksum_validation"} {
		p.text(name)
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return o, o.check()
}

func (o *options) check() error {
	switch {
	case o.region == "" && o.endpoint == "":
		return errors.New("there is no region: add region= to the URL, or set AWS_REGION")
	case o.role.arn == "" && o.role != role{}:
		return errors.New("role_session_name, role_external_id, role_duration and web_identity_token_file need role=")
	case o.role.arn != "" && !strings.HasPrefix(o.role.arn, "arn:"):
		return errors.New("role must be an ARN")
	case o.role.arn != "" && o.anonymous:
		return errors.New("role can't be combined with anonymous")
	case o.role.tokenFile != "" && o.role.externalID != "":
		return errors.New("role_external_id can't be combined with web_identity_token_file")
	case o.accelerate && o.fips:
		return errors.New("accelerate can't be combined with fips")
	}
	return nil
}

// parameters reads a URL's query, and collects what is wrong with it.
type parameters struct {
	unread url.Values
	errs   []error
}

func (p *parameters) text(name string) string {
	value := p.unread.Get(name)
	p.unread.Del(name)
	return value
}

func (p *parameters) flag(name string) bool {
	value, err := strconv.ParseBool(cmp.Or(p.text(name), "false"))
	if err != nil {
		p.errs = append(p.errs, fmt.Errorf("%s must be true or false", name))
	}
	return value
}

func (p *parameters) duration(name string) time.Duration {
	value, err := time.ParseDuration(cmp.Or(p.text(name), "0"))
	if err != nil {
		p.errs = append(p.errs, fmt.Errorf("%s must be a duration such as 1h", name))
	}
	return value
}

// choice returns the allowed value that the parameter matches in any case, or "" if there is no such parameter.
func (p *parameters) choice(name string, allowed ...string) string {
	value := p.text(name)
	if i := slices.IndexFunc(allowed, func(a string) bool { return strings.EqualFold(a, value) }); i >= 0 {
		return allowed[i]
	}
	if value != "" {
		p.errs = append(p.errs, fmt.Errorf("%s must be one of %s", name, strings.Join(allowed, ", ")))
	}
	return ""
}

// finish reports the bad values, and the parameters that nothing has read.
func (p *parameters) finish() error {
	for name := range p.unread {
		p.errs = append(p.errs, fmt.Errorf("unknown query parameter %q", name))
	}
	return errors.Join(p.errs...)
}

// encryption asks S3 to encrypt an upload. minio's own types lack aws:kms:dsse.
type encryption struct{ algorithm, keyID string }

func (e encryption) Type() encrypt.Type {
	if e.algorithm == "AES256" {
		return encrypt.S3
	}
	return encrypt.KMS
}

func (e encryption) Marshal(h http.Header) {
	if e.algorithm != "" {
		h.Set(encrypt.SseGenericHeader, e.algorithm)
	}
	if e.keyID != "" {
		h.Set(encrypt.SseKmsKeyID, e.keyID)
	}
}
