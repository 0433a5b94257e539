//go:build slow

package s3

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// fakeAWS is STS, a container's agent and instance metadata. The access key that it issues names its origin.
func fakeAWS(t *testing.T, lifetime time.Duration) *recorder {
	return record(t, func(w http.ResponseWriter, r *http.Request) {
		expiration := time.Now().Add(lifetime).Format(time.RFC3339)
		issueJSON := func(key string) {
			const format = `{"Code": "Success", "AccessKeyId": %q, "SecretAccessKey": "s", "Token": "t", "Expiration": %q}`
			_, _ = fmt.Fprintf(w, format, key, expiration)
		}
		const roles = "/latest/meta-data/iam/security-credentials/"
		switch r.URL.Path {
		case "/container":
			issueJSON("container:" + r.Header.Get("Authorization"))
		case "/latest/api/token":
			_, _ = io.WriteString(w, "v2")
		case roles:
			_, _ = io.WriteString(w, "web")
		case roles + "web":
			issueJSON("instance:" + r.Header.Get("X-aws-ec2-metadata-token"))
		default:
			key := r.Form.Get("RoleArn") + "(" + signedBy(r) + r.Form.Get("WebIdentityToken") + ")"
			_, _ = fmt.Fprintf(w, `<%[1]sResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><%[1]sResult><Credentials>
				<AccessKeyId>%s</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
				<Expiration>%s</Expiration></Credentials></%[1]sResult></%[1]sResponse>`, r.Form.Get("Action"), key, expiration)
		}
	})
}

// useFakeAWS points STS and instance metadata at the fake, and then sets variables given as NAME=value.
func useFakeAWS(t *testing.T, aws *recorder, config string, variables ...string) {
	isolate(t)
	t.Setenv("AWS_ENDPOINT_URL_STS", aws.URL)
	t.Setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", aws.URL)
	t.Setenv("AWS_EC2_METADATA_DISABLED", "")
	t.Setenv("AWS_CONFIG_FILE", writeFile(t, config))
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}

func keysOf(id string) string { return "aws_access_key_id = " + id + "\naws_secret_access_key = s\n" }

func TestCredentialsComeFromTheFirstSourceThatIsConfigured(t *testing.T) {
	aws, store := fakeAWS(t, time.Hour), record(t, nil)
	token := writeFile(t, "jwt")
	keys := []string{"AWS_ACCESS_KEY_ID=env", "AWS_SECRET_ACCESS_KEY=s"}
	container := "AWS_CONTAINER_CREDENTIALS_FULL_URI=" + aws.URL + "/container"
	profiles := "[default]\n" + keysOf("default") + "[profile work]\n" + keysOf("work")
	const withRole = "[default]\nrole_arn = arn:a\n"

	for name, c := range map[string]struct {
		query, config string
		variables     []string
		want          string
	}{
		"variables before files":     {config: profiles, variables: keys, want: "env"},
		"the default profile":        {config: profiles, want: "default"},
		"AWS_PROFILE":                {config: profiles, variables: []string{"AWS_PROFILE=work"}, want: "work"},
		"the URL's profile is first": {query: "&profile=work", config: profiles, variables: keys, want: "work"},
		"the credentials file wins": {
			config:    profiles,
			variables: []string{"AWS_SHARED_CREDENTIALS_FILE=" + writeFile(t, "[default]\n"+keysOf("file"))},
			want:      "file",
		},
		"web identity": {
			config:    profiles,
			variables: []string{"AWS_WEB_IDENTITY_TOKEN_FILE=" + token, "AWS_ROLE_ARN=arn:a"},
			want:      "arn:a(jwt)",
		},
		"a profile's web identity": {config: withRole + "web_identity_token_file = " + token, want: "arn:a(jwt)"},
		"the URL's web identity":   {query: "&role=arn:u&web_identity_token_file=" + token, want: "arn:u(jwt)"},
		"the URL's role":           {query: "&role=arn:u", variables: keys, want: "arn:u(env)"},
		"a chain of roles": {
			config: withRole + "source_profile = b\n[profile b]\nrole_arn = arn:b\nsource_profile = c\n[profile c]\n" + keysOf("c"),
			want:   "arn:a(arn:b(c))",
		},
		"a profile as its own source": {config: withRole + "source_profile = default\n" + keysOf("own"), want: "arn:a(own)"},
		"credential_source":           {config: withRole + "credential_source = Ec2InstanceMetadata", want: "arn:a(instance:v2)"},
		"credential_process": {
			config: "[default]\n" + `credential_process = echo '{"Version": 1, "AccessKeyId": "run", "SecretAccessKey": "s"}'`,
			want:   "run",
		},
		"an ECS task": {variables: []string{container, "AWS_CONTAINER_AUTHORIZATION_TOKEN=task"}, want: "container:task"},
		"an EKS pod":  {variables: []string{container, "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=" + token}, want: "container:jwt"},
		"an instance": {want: "instance:v2"},
	} {
		t.Run(name, func(t *testing.T) {
			useFakeAWS(t, aws, c.config, c.variables...)
			require.NoError(t, put(t, open(t, "s3://pics?endpoint="+store.URL+c.query)))
			require.Equal(t, c.want, signedBy(store.takeOne(t)))
		})
	}
}

func TestARoleIsAssumedWithItsOptions(t *testing.T) {
	aws, store := fakeAWS(t, time.Hour), record(t, nil)
	useFakeAWS(t, aws, "[default]\n"+keysOf("default"))
	address := "s3://pics?endpoint=" + store.URL + "&role=arn:u&role_session_name=node1"

	require.NoError(t, put(t, open(t, address+"&role_external_id=x&role_duration=2h")))
	form := aws.takeOne(t).Form
	require.Equal(t, []string{"node1", "x", "7200"},
		[]string{form.Get("RoleSessionName"), form.Get("ExternalId"), form.Get("DurationSeconds")})
	require.Equal(t, "t", store.takeOne(t).Header.Get("X-Amz-Security-Token"))

	require.NoError(t, put(t, open(t, address+"&web_identity_token_file="+writeFile(t, "jwt"))))
	require.Equal(t, "node1", aws.takeOne(t).Form.Get("RoleSessionName"))
}

func TestCredentialsAreKeptUntilTheyExpire(t *testing.T) {
	store := record(t, nil)
	for lifetime, fetchedAgain := range map[time.Duration]bool{time.Hour: false, -time.Hour: true} {
		aws := fakeAWS(t, lifetime)
		useFakeAWS(t, aws, "")
		bucket := open(t, "s3://pics?role=arn:u&endpoint="+store.URL)
		require.Empty(t, aws.take())
		require.NoError(t, put(t, bucket))
		require.Len(t, aws.take(), 4, "three for the instance's role, and one to assume the other")
		require.NoError(t, put(t, bucket))
		require.Equal(t, fetchedAgain, len(aws.take()) == 4, lifetime)
	}
}

func TestAProfileThatCannotWorkIsRefusedAtStart(t *testing.T) {
	aws := fakeAWS(t, time.Hour)
	for config, want := range map[string]string{
		"aws_access_key_id = id":                            "aws_secret_access_key",
		"login_session = arn:me":                            "login_session",
		"role_arn = arn:a\nmfa_serial = 1":                  "mfa_serial",
		"role_arn = arn:a\nsource_profile = default":        "its own source_profile",
		"role_arn = arn:a\nsource_profile = absent":         `"absent"`,
		"role_arn = arn:a\ncredential_source = Environment": "AWS_ACCESS_KEY_ID",
		"role_arn = arn:a\ncredential_source = Drawer":      `"Drawer"`,
	} {
		useFakeAWS(t, aws, "[default]\n"+config)
		_, err := Open("s3://pics?endpoint=" + aws.URL)
		require.ErrorContains(t, err, want)
	}
}

func TestASourceThatFailsSendsNothingUnsigned(t *testing.T) {
	aws, store := fakeAWS(t, time.Hour), record(t, nil)
	for config, want := range map[string]string{
		"":                                   "no AWS credentials",
		"credential_process = exit 3":        "exit status 3",
		"credential_process = echo nonsense": "printed no JSON",
		"role_arn = arn:a\nweb_identity_token_file = " + os.DevNull + "/absent": "absent",
		// There is no cached token, so no portal is asked.
		"sso_start_url = https://sso.test\nsso_account_id = 1\nsso_role_name = r": "aws sso login",
	} {
		useFakeAWS(t, aws, "[default]\n"+config, "AWS_EC2_METADATA_DISABLED=true")
		require.ErrorContains(t, put(t, open(t, "s3://pics?endpoint="+store.URL)), want)
		require.Empty(t, store.take())
		require.Empty(t, aws.take())
	}
}
