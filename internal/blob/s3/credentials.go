package s3

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
)

// credentialsTimeout bounds one request for credentials, or one run of a credential_process.
const credentialsTimeout = time.Minute

// chain chooses a source of credentials, in the order of AWS's SDK. The first source that is configured is the only
// one tried: minio's own chain would go on to the next after an error, and end by sending unsigned requests.
type chain struct {
	*options
	http *http.Client
}

func findCredentials(o *options, transport http.RoundTripper) (*credentials.Credentials, error) {
	c := chain{o, &http.Client{Transport: transport, Timeout: credentialsTimeout}}
	switch {
	case o.anonymous:
		return credentials.NewStatic("", "", "", credentials.SignatureAnonymous), nil
	case o.role.tokenFile != "":
		return c.webIdentity(o.role)
	}
	base, err := c.base()
	if err != nil || o.role.arn == "" {
		return base, err
	}
	return c.assume(o.role, base), nil
}

// base returns the credentials that the process has before it assumes the URL's role.
func (c chain) base() (*credentials.Credentials, error) {
	if !c.shared.namedInURL {
		if keys := environmentKeys(); keys != nil {
			return keys, nil
		}
		if tokenFile := variable("web_identity_token_file"); tokenFile != "" {
			return c.webIdentity(role{
				arn:         variable("role_arn"),
				sessionName: variable("role_session_name"),
				tokenFile:   tokenFile,
			})
		}
	}
	return c.fromProfile(c.shared.profileName, c.shared.profile, nil)
}

// environmentKeys returns nil if the environment has none.
func environmentKeys() *credentials.Credentials {
	keys := credentials.NewEnvAWS()
	if value, _ := keys.GetWithContext(nil); value.SignerType.IsAnonymous() {
		return nil
	}
	return keys
}

// fromProfile follows source_profile. via lists the profiles that led to this one.
func (c chain) fromProfile(name string, p profile, via []string) (*credentials.Credentials, error) {
	hasKeys := p["aws_access_key_id"] != ""
	if p["role_arn"] == "" || (hasKeys && len(via) > 0) { // a source profile's keys come before its role
		return c.withoutRole(name, p)
	}
	if slices.Contains(via, name) {
		return nil, fmt.Errorf("the AWS profile %q is its own source_profile, and has no keys", name)
	}
	if p["mfa_serial"] != "" {
		return nil, fmt.Errorf("the AWS profile %q has mfa_serial, and a server can't ask for a code", name)
	}
	seconds, _ := strconv.Atoi(p["duration_seconds"])
	r := role{
		arn:         p["role_arn"],
		sessionName: p["role_session_name"],
		externalID:  p["external_id"],
		duration:    time.Duration(seconds) * time.Second,
		tokenFile:   p["web_identity_token_file"],
	}
	if r.tokenFile != "" {
		return c.webIdentity(r)
	}
	source, err := c.roleSource(name, p, via)
	if err != nil {
		return nil, err
	}
	return c.assume(r, source), nil
}

// roleSource returns the credentials with which a profile's role is assumed.
func (c chain) roleSource(name string, p profile, via []string) (*credentials.Credentials, error) {
	if sourceName := p["source_profile"]; sourceName != "" {
		source, err := c.shared.findProfile(sourceName)
		if err != nil {
			return nil, err
		}
		return c.fromProfile(sourceName, source, append(via, name))
	}
	switch source := p["credential_source"]; source {
	case "":
		return c.withoutRole(name, p)
	case "Environment":
		if keys := environmentKeys(); keys != nil {
			return keys, nil
		}
		return nil, errors.New(
			"credential_source is Environment, but AWS_ACCESS_KEY_ID or AWS_SECRET_ACCESS_KEY is not set")
	case "EcsContainer":
		if container, err := c.container(); container != nil || err != nil {
			return container, err
		}
		return nil, errors.New("credential_source is EcsContainer, but no AWS_CONTAINER_CREDENTIALS_ variable is set")
	case "Ec2InstanceMetadata":
		return c.instance(), nil
	default:
		return nil, fmt.Errorf("the AWS profile %q has the unknown credential_source %q", name, source)
	}
}

// withoutRole returns a profile's own credentials, or else those of the machine.
func (c chain) withoutRole(name string, p profile) (*credentials.Credentials, error) {
	id, secret := p["aws_access_key_id"], p["aws_secret_access_key"]
	switch {
	case id != "" && secret != "":
		return credentials.NewStaticV4(id, secret, p["aws_session_token"]), nil
	case id != "" || secret != "":
		return nil, fmt.Errorf("the AWS profile %q needs both aws_access_key_id and aws_secret_access_key", name)
	case cmp.Or(p["sso_session"], p["sso_start_url"]) != "":
		return fromSSO(name), nil
	case p["login_session"] != "":
		return nil, fmt.Errorf("the AWS profile %q has login_session, which is not supported: "+
			"use a profile whose credential_process is `aws configure export-credentials --profile %s`", name, name)
	case p["credential_process"] != "":
		return fromProcess(p["credential_process"]), nil
	}
	if container, err := c.container(); container != nil || err != nil {
		return container, err
	}
	return c.instance(), nil
}
