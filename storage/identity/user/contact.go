package user

import (
	"net/mail"
	"regexp"
	"strings"

	"github.com/nyaruka/phonenumbers"
	"golang.org/x/net/idna"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
)

const maxEmailBytes, maxPhoneBytes = 254, 100

var (
	// plainMailbox leaves out quoted and non-ASCII ones, which many mail servers refuse.
	plainMailbox = regexp.MustCompile("^[a-z0-9.!#$%&'*+/=?^_`{|}~-]{1,64}$")
	mailDomains  = idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true))

	errEmail = problem.In("email", problem.Invalid.Because("BAD_EMAIL"),
		"email must be one address, such as name@example.com, in plain ASCII before the @.")
)

// ParseEmail returns an address in the one form in which it is stored: lower case, and ASCII.
func ParseEmail(typed string) (string, error) {
	if err := text.Optional("email", typed, maxEmailBytes); err != nil {
		return "", err
	}
	parsed, err := mail.ParseAddress(strings.ReplaceAll(text.Typed(typed), "。", "."))
	if err != nil {
		return "", errEmail
	}
	mailbox, domain, _ := strings.Cut(text.Digits(strings.ToLower(parsed.Address)), "@")
	domain, err = mailDomains.ToASCII(domain)
	if err != nil || !plainMailbox.MatchString(mailbox) || !strings.Contains(domain, ".") ||
		len(mailbox)+len(domain) >= maxEmailBytes {
		return "", errEmail
	}
	if _, err := mail.ParseAddress(mailbox + "@" + domain); err != nil { // it was valid only in its quotes
		return "", errEmail
	}
	return mailbox + "@" + domain, nil
}

// ParsePhone returns a number in E.164 form. One without a country code is taken to be in the region.
func ParsePhone(typed, region string) (string, error) {
	if err := text.Optional("phone", typed, maxPhoneBytes); err != nil {
		return "", err
	}
	number, err := phonenumbers.Parse(text.Digits(text.Typed(typed)), region)
	if err != nil || !phonenumbers.IsValidNumber(number) || number.GetExtension() != "" {
		return "", problem.In("phone", problem.Invalid.Because("BAD_PHONE"),
			"phone is not a valid number. Begin it with + and the country code, unless that is +%d.",
			phonenumbers.GetCountryCodeForRegion(region))
	}
	kind := phonenumbers.GetNumberType(number)
	if kind != phonenumbers.MOBILE && kind != phonenumbers.FIXED_LINE_OR_MOBILE {
		return "", problem.In("phone", problem.Invalid.Because("NOT_MOBILE"), "phone must be a mobile number.")
	}
	return phonenumbers.Format(number, phonenumbers.E164), nil
}

// minInternationalDigits is the length from which digits without a + are read as beginning with a country code.
// Shorter ones are more often a date or a member's number.
const minInternationalDigits = 11

// CheckNotPhone refuses a username that reads as a phone number, in that region or with a country code.
func CheckNotPhone(username, region string) error {
	// The skeleton of 1 is l and that of 0 is O, so this also reads the letters that pass for digits.
	toDigits := strings.NewReplacer("l", "1", "O", "0", "o", "0", "_", "", ".", "", "-", "")
	digits := toDigits.Replace(text.Skeleton(text.Digits(text.Typed(username))))
	if strings.Trim(digits, "0123456789") != "" {
		return nil
	}
	valid := func(typed string) bool {
		number, err := phonenumbers.Parse(typed, region)
		return err == nil && phonenumbers.IsValidNumber(number)
	}
	if valid(digits) || len(digits) >= minInternationalDigits && valid("+"+strings.TrimPrefix(digits, "00")) {
		return problem.In("username", problem.Invalid.Because("USERNAME_IS_PHONE"),
			"username must not be a phone number.")
	}
	return nil
}
