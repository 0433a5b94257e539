package wordfilter

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/renao-social/renao/internal/lib/text"
)

// mask takes words with commas between them, and after a / the exceptions.
func mask(list, written string) string {
	listed, allowed, _ := strings.Cut(list, "/")
	return newFilter(strings.Split(listed, ","), strings.Split(allowed, ",")).mask(written)
}

type masked struct{ list, written, want string }

func checkMasks(t *testing.T, cases []masked) {
	t.Helper()
	for _, c := range cases {
		assert.Equal(t, cmp.Or(c.want, c.written), mask(c.list, c.written), "%q with %q listed", c.written, c.list)
	}
}

func TestWhatIsMaskedAndWhatIsLeftAsTyped(t *testing.T) {
	const family = "👨‍👩‍👧‍👦"
	for _, c := range []struct{ list, written, want string }{
		{"ass", "A classic assessment of bass, ass1", "A classic assessment of bass, ass1"},
		{"ass", "ass. (Ass) my_ASS, ass's", "***. (***) my_***, ***'s"},
		{"ass", "ＡｓＳ ⓐⓢⓢ 𝐚𝐬𝐬 aß", "*** *** *** **"},
		{"ass", "a\u200bss a\u200ds\u00ads\ufe0f", "**** ****"},
		{"ass", "cl\u200bass\u200bic \u200bass\u200b", "cl\u200bass\u200bic \u200b***\u200b"},
		{"ass", "as s, a.s.s", "as s, *****"},
		{"ass", "你ass好 ass™", "你***好 ***™"},
		{"ＡＳＳ", "ass", "***"},
		{"bad word", "Bad \n word, badword", "**********, badword"},
		{"café,ДУРАК", "cafe\u0301 cafe дурак дураки", "**** cafe ***** дураки"},
		{"赌博,赌博机", "玩赌博机和赌博吗", "玩***和**吗"},
		{"赌博机,赌博", "玩赌博机和赌博吗", "玩***和**吗"},
		{"赌博机,博", "赌博场", "赌*场"},
		{"赌博,博彩", "赌博彩票", "***票"},
		{"赌博", "☆赌 ☆\n博☆", "☆*****☆"},
		{"赌博", "赌\u200b博 赌\u3164博 赌\u0336博", "*** *** **"},
		{"赌博", "赌a博 赌1博 赌场博", "赌a博 赌1博 赌场博"},
		{"赌博", "赌🈲博 赌㊙博 赌Ⓜ博 赌①博", "*** *** *** ***"},
		{"ass", "kiss\u2800my\u3164ass a\u3164ss", "kiss\u2800my\u3164*** ****"},
		{"赌 博", "赌博", "**"},
		{"赌博", family + "赌" + family + "博" + family, family + "***" + family},
		{"👨,👩", family + "👨", family + "*"},
		{"🖕", "你🖕好", "你*好"},
		{"a片", "看Ａ片 data片", "看** data片"},
		{"バカ", "ﾊﾞｶだ", "**だ"},
		{"ควาย", "ไอ้ควายนี่", "ไอ้****นี่"},
		{"x", "Ｗｉｄｅ  <b>\t\r\nﬁ\u200b", "Ｗｉｄｅ  <b>\t\r\nﬁ\u200b"},
	} {
		require.Equal(t, c.want, mask(c.list, c.written), "%q with %q listed", c.written, c.list)
	}
}

func TestTraditionalCharactersThatShareASimplifiedOneStayApart(t *testing.T) {
	checkMasks(t, []masked{
		{"幹", "餅乾 乾杯 幹 干", "餅乾 乾杯 * *"},
		{"干", "乾 幹", "* *"},
		{"裏面", "裡面 里面", "** **"},
	})
}

func TestAPhraseThatIsSpelledOutIsMasked(t *testing.T) {
	checkMasks(t, []masked{{"bad word", "a b.a.d w.o.r.d", "a *************"}})
}

func TestAMatchNeverCrossesTheEndOfAClause(t *testing.T) {
	for _, end := range []string{"。", "，", "！", "？", "；", "：", "、", "．", "｡", ".", ",", "!", "?", ";", ":", ". ", ", ", "……", "...", "——", "～", "~", "–", "--", "\n", "\r\n", "\n\n", "（", "。”", "！😀"} {
		checkMasks(t, []masked{{"大麻", "雨很大" + end + "麻烦带伞", ""}})
	}
	checkMasks(t, []masked{
		{"大麻", "大。麻 大，麻", ""},
		{"大麻", "很大。大麻", "很大。**"},
		{"バカ", "そば、カレー サバ。カニ", ""},
		{"bad word", "It was bad. Word is out, bad, word, bad\n\nword", ""},
		{"ass", "I got an A. S, s. Pick a, s, s; a。s。s", ""},
		{"赌博", "赌.博，【赌】【博】，赌\n博", "***，【****】，***"},
		{"赌博机", "玩赌.博.机吗", "玩*****吗"},
		{"赌博", "玩赌 博吗，玩赌-博吗，玩赌*博吗", "玩***吗，玩***吗，玩***吗"},
		{"来吧，赌博", "来吧，赌博 来吧赌博", "***** ****"},
	})
}

func TestDisguisesAreSeenThrough(t *testing.T) {
	for _, written := range []string{
		"sсam", "SСАМ", "ѕсаm", "scαm", "sϲam", "s.c.a.m", "S-C-A-M", "s c a m", "s_c_a_m", "s*c*a*m", "s,c,a,m", "s.c-a_m", "s . c . a . m", "s.с.a.m", "ｓ．ｃ．ａ．ｍ",
		"s̶c̶a̶m̶", "s̷c̷a̷m̷", "s̸c̸a̸m̸", "s̲c̲a̲m̲", "s⃠c⃠a⃠m⃠", "s̶с̶a̶m̶", "s\u0301\u0316\u0352ca\u0301\u0316\u0352m",
	} {
		checkMasks(t, []masked{{"scam", "It is a " + written + ", I think", "It is a " + strings.Repeat("*", text.Length(written)) + ", I think"}})
	}
	checkMasks(t, []masked{
		{"赌博", "賭博 賭 博", "** ***"},
		{"賭博", "赌博", "**"},
		{"口交", "ロ交", "**"},
		{"sex", "some ѕех", "some ***"},
		{"scam", "это sсam", "это ****"},
		{"дурак", "дypaк ДYPAK д.у.р.а.к", "***** ***** *********"},
		{"shit", "SHІT shіt", "**** ****"},
	})
}

func TestOrdinaryTextIsNotTakenForADisguise(t *testing.T) {
	checkMasks(t, []masked{
		{"ass", "classic clаssic c.l.a.s.s.i.c, c l a s s, c̶l̶a̶s̶s̶i̶c̶, A's s", ""},
		{"bum,porn,lol", "burn pom 101 IoI", ""},
		{"bot,cop", "вот это сор", ""},
		{"рот", "a pot, a pot é", ""},
		{"sik,ano", "sık año", ""},
		{"64", "6.4 and 6:4", ""},
		{"whore,therapist", "who're the-rapist", ""},
		{"口", "プロ", ""},
	})
}

func TestAWordInsideAnExceptionIsLeftAlone(t *testing.T) {
	checkMasks(t, []masked{
		{"大麻/大麻烦", "这下有大麻烦了，大麻煩", ""},
		{"大麻/大麻烦", "大麻大麻烦大麻", "**大麻烦**"},
		{"大麻/大麻烦", "买大麻 烦死了，大麻。烦", "买** 烦死了，**。烦"},
		{"大麻,麻烦了/大麻烦", "大麻烦了", "大***"},
		{"大麻/大麻", "大麻", ""},
		{"dick/Moby Dick", "moby dick, dick, amoby dick", "moby dick, ****, amoby ****"},
	})
}

func TestMaskingOnlyEverTurnsCharactersIntoStars(t *testing.T) {
	alphabet := rapid.RuneFrom([]rune("ascс1 .,。\n'大麻賭ロ㊙\u0336\u0301\u200b\u3164"))
	rapid.Check(t, func(t *rapid.T) {
		list := rapid.SliceOfN(rapid.StringOfN(alphabet, 1, 3, -1), 1, 6)
		written := rapid.StringOfN(alphabet, 0, 30, -1).Draw(t, "text")
		rest := newFilter(list.Draw(t, "listed"), list.Draw(t, "allowed")).mask(written)
		characters, _ := fold(written, plain)
		for _, character := range characters {
			var kept bool
			if rest, kept = strings.CutPrefix(rest, character); !kept {
				rest, kept = strings.CutPrefix(rest, "*")
			}
			require.True(t, kept)
		}
		require.Empty(t, rest)
	})
}

func TestTheAutomatonFindsWhatASearchForEachWordFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := rapid.SliceOfN(rapid.StringMatching(`[甲乙丙]{1,4}`), 1, 6).Draw(t, "list")
		written := []rune(rapid.StringMatching(`[甲乙丙]{0,30}`).Draw(t, "text"))
		want := append([]rune{}, written...)
		for start := range written {
			for _, word := range list {
				if strings.HasPrefix(string(written[start:]), word) {
					copy(want[start:], []rune(strings.Repeat("*", len([]rune(word)))))
				}
			}
		}
		require.Equal(t, string(want), newFilter(list, nil).mask(string(written)))
	})
}

func TestAFileGivesTheSameWordsHoweverItWasSaved(t *testing.T) {
	const clean = "赌博\nbad word\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(clean)
	for content, encoding := range map[string]string{
		clean: "utf-8", "\ufeff赌博\r\nbad word": "UTF-8", "\r 赌博\u3000\r\r\tbad word \r": "utf-8", "赌博,,\n,,\nbad word,,\n": "utf-8", utf16: "utf-8", gbk: "GBK",
	} {
		words, bad, err := Read(strings.NewReader(content), encoding)
		require.NoError(t, err)
		require.Empty(t, bad)
		require.Equal(t, []string{"赌博", "bad word"}, words)
	}
	for content, cause := range map[string]string{
		gbk: "line 1 is not utf-8 text", utf16[2:]: "--encoding", "\n \n": "no words",
	} {
		_, _, err := Read(strings.NewReader(content), "utf-8")
		require.ErrorContains(t, err, cause)
	}
	words, bad, err := Read(strings.NewReader("a\nb\nc\nd\n\xc2\xb6\n"+gbk+gbk), "utf-8")
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b", "c", "d", "bad word", "bad word"}, words, "line 5 decodes by chance")
	require.Len(t, bad, 3)
	require.Contains(t, bad[0].Cause, "--encoding")
}

func TestAFilesBadLinesAreAllNamedAndTheRestIsRead(t *testing.T) {
	words, bad, err := Read(strings.NewReader("apple\nwell, well\npear\n"+strings.Repeat("x", 65)+"\n赌博\n赌\xff\n"), "utf-8")
	require.NoError(t, err)
	require.Equal(t, []string{"apple", "pear", "赌博"}, words)
	require.Equal(t, []BadLine{
		{2, `it has a "," in it: put each word on a line of its own`}, {4, "the word is too long: at most 64 characters."}, {6, "it is not utf-8 text"},
	}, bad)
}
