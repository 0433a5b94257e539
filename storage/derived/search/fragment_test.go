package search_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/derived/search"
)

func FuzzATextFindsItselfAndItsFragmentsSpellIt(f *testing.F) {
	for _, seed := range []string{"今晚吃火锅吧", "ﷺ ㍿ ½ ﬃ", "e\u0301\u0301 \u0301", "👨‍👩‍👧 1️⃣", "ｶﾞ\u3164가", "İıſ", "學習 recipes iPhone15Pro a-1 2\u0301b", strings.Repeat("\u0323\u0301", 40) + "a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		query, err := search.Parse(text)
		if err != nil {
			return
		}
		marked := query.Mark(text, text)
		require.NotNil(t, marked)
		var spelt strings.Builder
		for _, fragment := range marked.Snippet {
			require.True(t, utf8.ValidString(fragment.Text))
			spelt.WriteString(fragment.Text)
		}
		require.Equal(t, text, spelt.String())
		require.Equal(t, marked.Title, marked.Snippet)
	})
}
