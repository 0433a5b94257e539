package s3

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"gopkg.in/ini.v1"
)

// profile holds the keys of one profile, from both shared files.
type profile map[string]string

// sharedConfig is AWS's config and credentials files, with the profile that is in use.
type sharedConfig struct {
	config, credentials *ini.File

	profileName string
	profile     profile
	namedInURL  bool // then the profile's credentials come before the environment's
}

func loadSharedConfig(urlProfile string) (*sharedConfig, error) {
	config, err := loadSharedFile("AWS_CONFIG_FILE", "config")
	if err != nil {
		return nil, err
	}
	credentials, err := loadSharedFile("AWS_SHARED_CREDENTIALS_FILE", "credentials")
	if err != nil {
		return nil, err
	}
	required := cmp.Or(urlProfile, variable("profile"))
	s := &sharedConfig{
		config:      config,
		credentials: credentials,
		profileName: cmp.Or(required, variable("default_profile"), "default"),
		namedInURL:  urlProfile != "",
	}
	s.profile, err = s.findProfile(s.profileName)
	if err != nil && required != "" {
		return nil, err
	}
	return s, nil
}

// loadSharedFile treats a file that can't be read as empty, as AWS's SDK does: a service often has no home directory.
func loadSharedFile(pathVariable, name string) (*ini.File, error) {
	path := cmp.Or(os.Getenv(pathVariable), filepath.Join(homeDir(), ".aws", name))
	content, _ := os.ReadFile(path)
	file, err := ini.LoadSources(ini.LoadOptions{
		AllowNestedValues:        true,
		InsensitiveKeys:          true,
		SkipUnrecognizableLines:  true,
		SpaceBeforeInlineComment: true,
	}, content)
	if err != nil {
		return nil, fmt.Errorf("%s is not an INI file", path) // the parser's message may quote a secret
	}
	return file, nil
}

// homeDir falls back on the user's account, since a service may be started without HOME.
func homeDir() string {
	if home, err := os.UserHomeDir(); err == nil {
		return home
	}
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return ""
}

// findProfile merges a profile's sections. The credentials file wins.
func (s *sharedConfig) findProfile(name string) (profile, error) {
	var found profile
	merge := func(file *ini.File, sectionName string) {
		section, err := file.GetSection(sectionName)
		if err != nil {
			return
		}
		if found == nil {
			found = profile{}
		}
		maps.Copy(found, section.KeysHash())
	}
	if name == "default" {
		merge(s.config, name)
	}
	merge(s.config, "profile "+name)
	merge(s.credentials, name)
	if found == nil {
		return nil, fmt.Errorf("the AWS profile %q is in neither the config file nor the credentials file", name)
	}
	return found, nil
}

// variable returns the environment's value for a key: AWS_REGION for "region".
func variable(key string) string { return os.Getenv("AWS_" + strings.ToUpper(key)) }

// setting returns a key's value from the environment, or else from the profile.
func (s *sharedConfig) setting(key string) string { return cmp.Or(variable(key), s.profile[key]) }

func (s *sharedConfig) enabled(key string) bool { return strings.EqualFold(s.setting(key), "true") }

func (s *sharedConfig) region() string {
	return cmp.Or(variable("region"), variable("default_region"), s.profile["region"])
}

// endpoint returns the URL that is configured for the service "s3" or "sts", or "".
func (s *sharedConfig) endpoint(service string) string {
	if s.enabled("ignore_configured_endpoint_urls") {
		return ""
	}
	return cmp.Or(
		variable("endpoint_url_"+service),
		variable("endpoint_url"),
		s.serviceEndpoint(service),
		s.profile["endpoint_url"],
	)
}

// serviceEndpoint looks in the [services] section that the profile names.
func (s *sharedConfig) serviceEndpoint(service string) string {
	section := s.config.Section("services " + s.profile["services"])
	for _, line := range section.Key(service).NestedValues() {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "endpoint_url" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
