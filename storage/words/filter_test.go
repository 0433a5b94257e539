package words

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/renao-social/renao/storage"
)

func mask(list, written string) string {
	return newFilter(storage.Column(strings.Split(list, ","), keyOf)).mask(written)
}

func TestWhatIsMaskedAndWhatIsLeftAsTyped(t *testing.T) {
	const family = "👨‍👩‍👧‍👦"
	for _, c := range []struct{ list, written, want string }{
		{"ass", "A classic assessment of bass, ass1", "A classic assessment of bass, ass1"},
		{"ass", "ass. (Ass) my_ASS, ass's", "***. (***) my_***, ***'s"},
		{"ass", "ＡｓＳ ⓐⓢⓢ 𝐚𝐬𝐬 aß", "*** *** *** **"},
		{"ass", "a\u200bss a\u200ds\u00ads\ufe0f", "**** ****"},
		{"ass", "cl\u200bass\u200bic \u200bass\u200b", "cl\u200bass\u200bic \u200b***\u200b"},
		{"ass", "as s, a.s.s", "as s, a.s.s"},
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
		require.Equal(t, string(want), newFilter(list).mask(string(written)))
	})
}

func TestAFileGivesTheSameWordsHoweverItWasSaved(t *testing.T) {
	const clean = "赌博\nbad word\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(clean)
	for content, encoding := range map[string]string{
		clean: "utf-8", "\ufeff赌博\r\nbad word": "UTF-8", "\r 赌博\u3000\r\r\tbad word \r": "utf-8", "赌博,,\n,,\nbad word,,\n": "utf-8", utf16: "utf-8", gbk: "GBK",
	} {
		words, err := Read(strings.NewReader(content), encoding)
		require.NoError(t, err)
		require.Equal(t, []string{"赌博", "bad word"}, words)
	}
	for content, cause := range map[string]string{
		gbk: "line 1 is not utf-8 text", utf16[2:]: "--encoding", "a\nb,c": `line 2 has a ","`, "\n \n": "no words", "a\n" + strings.Repeat("b", 65): "line 2: the word is too long",
	} {
		_, err := Read(strings.NewReader(content), "utf-8")
		require.ErrorContains(t, err, cause)
	}
}
