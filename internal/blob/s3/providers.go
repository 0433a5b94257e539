package s3

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
	"gopkg.in/ini.v1"
)

var (
	errMetadataDisabled = errors.New("no AWS credentials are configured, and AWS_EC2_METADATA_DISABLED is set")
	errNoKeysPrinted    = errors.New("credential_process printed no JSON with AccessKeyId and SecretAccessKey")
)

// role is an IAM role to assume: with a web identity if it has a tokenFile, and otherwise with other credentials.
type role struct {
	arn, sessionName, externalID, tokenFile string
	duration                                time.Duration
}

func (c chain) stsEndpoint() string {
	return cmp.Or(c.shared.endpoint("sts"), "https://"+c.awsHost("sts", false))
}

// assume reads the source again for each renewal, since the source's credentials may expire too.
func (c chain) assume(r role, source *credentials.Credentials) *credentials.Credentials {
	return renewed(func(cc *credentials.CredContext) (credentials.Value, error) {
		keys, err := source.GetWithContext(cc)
		if err != nil {
			return keys, err
		}
		request := credentials.STSAssumeRoleOptions{
			AccessKey:       keys.AccessKeyID,
			SecretKey:       keys.SecretAccessKey,
			SessionToken:    keys.SessionToken,
			Location:        c.signingRegion(),
			RoleARN:         r.arn,
			RoleSessionName: cmp.Or(r.sessionName, "renao"),
			ExternalID:      r.externalID,
			DurationSeconds: int(r.duration.Seconds()),
		}
		sts := credentials.STSAssumeRole{Client: c.http, STSEndpoint: c.stsEndpoint(), Options: request}
		return sts.RetrieveWithCredContext(cc)
	})
}

func (c chain) webIdentity(r role) (*credentials.Credentials, error) {
	if r.arn == "" {
		return nil, errors.New("AWS_WEB_IDENTITY_TOKEN_FILE needs AWS_ROLE_ARN")
	}
	if r.sessionName != "" {
		return c.namedWebIdentity(r)
	}
	readToken := func() (*credentials.WebIdentityToken, error) {
		token, err := os.ReadFile(r.tokenFile)
		return &credentials.WebIdentityToken{Token: string(token), Expiry: int(r.duration.Seconds())}, err
	}
	return credentials.New(&credentials.STSWebIdentity{
		Client:              c.http,
		STSEndpoint:         c.stsEndpoint(),
		RoleARN:             r.arn,
		GetWebIDTokenExpiry: readToken,
	}), nil
}

// namedWebIdentity uses the only provider of minio's that can name the session. That one sends no duration, and lets
// the environment override its fields.
func (c chain) namedWebIdentity(r role) (*credentials.Credentials, error) {
	fields := map[string]string{
		"AWS_ROLE_ARN":                r.arn,
		"AWS_ROLE_SESSION_NAME":       r.sessionName,
		"AWS_WEB_IDENTITY_TOKEN_FILE": r.tokenFile,
	}
	for name, want := range fields {
		if value := os.Getenv(name); value != "" && value != want {
			return nil, fmt.Errorf("%s contradicts the web identity of the URL or the profile: unset it", name)
		}
	}
	provider := &credentials.IAM{Client: c.http, Endpoint: c.stsEndpoint()}
	provider.EKSIdentity.RoleARN = r.arn
	provider.EKSIdentity.RoleSessionName = r.sessionName
	provider.EKSIdentity.TokenFile = r.tokenFile
	return credentials.New(provider), nil
}

// container returns the role of an ECS task or an EKS pod, or nil outside of one.
func (c chain) container() (*credentials.Credentials, error) {
	if variable("container_credentials_relative_uri") != "" {
		return credentials.New(&credentials.IAM{Client: c.http}), nil
	}
	address := variable("container_credentials_full_uri")
	if address == "" {
		return nil, nil
	}
	// This is AWS's rule. minio allows only loopback with a token, and any host with a token file.
	if u, err := url.Parse(address); err != nil || (u.Scheme != "https" && !isLocalAgent(u.Hostname())) {
		return nil, errors.New("AWS_CONTAINER_CREDENTIALS_FULL_URI must use HTTPS, loopback, or the ECS or EKS agent")
	}
	return credentials.New(&credentials.IAM{Client: c.http, Endpoint: address}), nil
}

// isLocalAgent reports whether each of a host's addresses is loopback, or that of the ECS or EKS agent.
func isLocalAgent(host string) bool {
	agents := []string{"169.254.170.2", "169.254.170.23", "fd00:ec2::23"}
	isRemote := func(ip net.IP) bool { return !ip.IsLoopback() && !slices.Contains(agents, ip.String()) }
	addresses, err := net.LookupIP(host)
	return err == nil && !slices.ContainsFunc(addresses, isRemote)
}

// instance returns the role of an EC2 instance. It is the last source in the chain.
func (c chain) instance() *credentials.Credentials {
	endpoint := strings.TrimRight(c.shared.setting("ec2_metadata_service_endpoint"), "/")
	if endpoint == "" && strings.EqualFold(c.shared.setting("ec2_metadata_service_endpoint_mode"), "IPv6") {
		endpoint = "http://[fd00:ec2::254]"
	}
	disabled := strings.EqualFold(variable("ec2_metadata_disabled"), "true")
	return renewed(func(cc *credentials.CredContext) (credentials.Value, error) {
		if disabled {
			return credentials.Value{}, errMetadataDisabled
		}
		// Outside of EC2 nothing answers, and an upload should fail soon.
		client := *c.http
		client.Timeout = 5 * time.Second
		keys, err := (&credentials.IAM{Client: &client, Endpoint: endpoint}).RetrieveWithCredContext(cc)
		if err != nil {
			return keys, fmt.Errorf("no AWS credentials are configured, and instance metadata gave none: %w", err)
		}
		return keys, nil
	})
}

// fromSSO uses the token that `aws sso login` has cached. minio reads the shared files again, with a stricter parser.
func fromSSO(profileName string) *credentials.Credentials {
	return renewed(func(cc *credentials.CredContext) (credentials.Value, error) {
		keys, err := (&credentials.FileAWSCredentials{Profile: profileName}).RetrieveWithCredContext(cc)
		if ini.IsErrDelimiterNotFound(err) || ini.IsErrEmptyKeyName(err) {
			// The parser's message quotes the line, which may be a secret.
			return keys, errors.New("AWS's config or credentials file has a line that is not key = value")
		}
		return keys, err
	})
}

// fromProcess runs a credential_process in a shell, as AWS's SDK does. minio's provider knows no quoting.
func fromProcess(commandLine string) *credentials.Credentials {
	return renewed(func(*credentials.CredContext) (credentials.Value, error) {
		ctx, cancel := context.WithTimeout(context.Background(), credentialsTimeout)
		defer cancel()
		command := exec.CommandContext(ctx, "sh", "-c", commandLine)
		command.Stderr = os.Stderr
		command.WaitDelay = time.Second
		output, err := command.Output()
		if err != nil {
			return credentials.Value{}, fmt.Errorf("credential_process: %w", err)
		}
		// Value's fields have the names that the process prints.
		keys := credentials.Value{SignerType: credentials.SignatureV4}
		if json.Unmarshal(output, &keys) != nil || keys.AccessKeyID == "" || keys.SecretAccessKey == "" {
			return credentials.Value{}, errNoKeysPrinted
		}
		return keys, nil
	})
}

// renewed returns credentials that are fetched on first use, and again shortly before they expire.
func renewed(fetch func(*credentials.CredContext) (credentials.Value, error)) *credentials.Credentials {
	return credentials.New(&renewingProvider{fetch: fetch})
}

type renewingProvider struct {
	fetch     func(*credentials.CredContext) (credentials.Value, error)
	expiry    credentials.Expiry
	permanent bool
}

func (p *renewingProvider) RetrieveWithCredContext(cc *credentials.CredContext) (credentials.Value, error) {
	keys, err := p.fetch(cc)
	if err != nil {
		return keys, err
	}
	p.permanent = keys.Expiration.IsZero()
	p.expiry.SetExpiration(keys.Expiration, credentials.DefaultExpiryWindow)
	return keys, nil
}

func (p *renewingProvider) Retrieve() (credentials.Value, error) {
	return p.RetrieveWithCredContext(nil)
}

func (p *renewingProvider) IsExpired() bool { return !p.permanent && p.expiry.IsExpired() }
