package scalar

import (
	"bytes"
	"encoding/json"
	"math/big"
	"regexp"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/require"
)

func written(t *testing.T, m graphql.Marshaler) (text string) {
	var out bytes.Buffer
	m.MarshalGQL(&out)
	require.NoError(t, json.Unmarshal(out.Bytes(), &text))
	return text
}

var wholeNumber = regexp.MustCompile(`^-?[0-9]+$`)

func FuzzNumbersAreReadExactlyOrRefused(f *testing.F) {
	for _, seed := range []string{"0", "-5", "007", "2147483648", "1000000000000000", "99999999999999999999", "", "-", "1.0", "1e3", "+1", " 1", "1,000", "１２", "1x1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		exact, _ := new(big.Int).SetString(text, 10)
		for _, value := range []any{text, json.Number(text)} {
			amount, err := UnmarshalAmount(value)
			require.Equal(t, wholeNumber.MatchString(text), err == nil)
			if err == nil && exact.IsInt64() {
				require.Equal(t, exact.String(), written(t, MarshalAmount(amount)))
			} else if err == nil {
				require.True(t, amount < 0 || amount > 1e18, "a huge amount must stay out of range")
			}
		}
		if number, err := UnmarshalInt(json.Number(text)); err == nil {
			require.Equal(t, exact.Int64(), int64(int32(number)))
		}
		_, err := UnmarshalInt(text)
		require.Error(t, err, "a string is no Int")
	})
}

func FuzzTimesComeBackInUTC(f *testing.F) {
	for _, seed := range []string{"2030-01-31T08:00:00+08:00", "2030-01-31T00:00:00.123456789Z", "2030-01-31", "2030-02-30T00:00:00Z", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		at, err := UnmarshalDateTime(text)
		if year := at.UTC().Year(); err != nil || year < 0 || year > 9999 {
			return
		}
		again, err := UnmarshalDateTime(written(t, MarshalDateTime(at)))
		require.NoError(t, err)
		require.Equal(t, at.UTC().Truncate(time.Microsecond), again)
	})
}
