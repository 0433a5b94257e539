package text_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/renao-social/renao/internal/lib/text"
)

func TestTraditionalChineseEqualsItsSimplifiedForm(t *testing.T) {
	for traditional, want := range map[string]string{
		"學習": "学习", "賭博": "赌博", "頭髮": "头发", "臺灣": "台湾", "什麼": "什么", "壞": "坏", "瞭解": "了解", "回覆": "回复",
		"看著": "看着", "衞生": "卫生", "裡裏": "里里", "aé가ラ🍳": "aé가ラ🍳",
	} {
		if got := strings.Map(text.Simplified, traditional); got != want {
			t.Errorf("%s gives %s, not %s", traditional, got, want)
		}
	}
	for r := range rune(unicode.MaxRune) {
		if simple := text.Simplified(r); text.Simplified(simple) != simple {
			t.Errorf("%c gives %c, which changes again", r, simple)
		}
	}
}
