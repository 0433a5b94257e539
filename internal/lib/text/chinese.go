package text

import (
	"cmp"
	_ "embed"
	"iter"
	"strings"
	"sync"
)

// OpenCC's tables of characters. The Go ports of OpenCC also load a megabyte of phrases, which folding does not need.
var (
	//go:embed third_party/opencc/TSCharacters.txt
	traditionalTable string
	//go:embed third_party/opencc/TWVariants.txt
	taiwanTable string
	//go:embed third_party/opencc/HKVariants.txt
	hongKongTable string
)

// firstHan is the start of the lowest block of Chinese characters.
const firstHan = 0x3400

// Simplified returns the simplified form of a traditional Chinese character, and any other rune as it is. It is
// for comparing text, not for showing it: 著 always gives 着, though some words keep it. Indexes store its result.
func Simplified(r rune) rune {
	if r < firstHan {
		return r
	}
	if simple, ok := simplifiedForms()[r]; ok {
		return simple
	}
	return r
}

var simplifiedForms = sync.OnceValue(func() map[rune]rune {
	forms := make(map[rune]rune)
	isSimple := make(map[rune]bool)
	for traditional, candidates := range openCCRows(traditionalTable) {
		if usual := candidates[0]; usual != traditional {
			forms[traditional] = usual
			isSimple[usual] = true
		}
	}
	add := func(from, to rune) {
		if _, known := forms[from]; !known && !isSimple[from] && from != to {
			forms[from] = to
		}
	}
	// Some change only in certain words, as 瞭 does in 瞭解. Those words must still equal their simplified forms.
	for traditional, candidates := range openCCRows(traditionalTable) {
		add(traditional, candidates[len(candidates)-1])
	}
	for standard, variants := range openCCRows(taiwanTable + "\n" + hongKongTable) {
		for _, variant := range variants {
			add(variant, standard)
		}
	}
	// A variant leads to a traditional form, and that to a simplified one.
	direct := make(map[rune]rune, len(forms))
	for from, to := range forms {
		direct[from] = cmp.Or(forms[to], to)
	}
	return direct
})

// SharesSimplified reports whether r is one of several traditional characters that have one simplified form.
func SharesSimplified(r rune) bool { return standardVariants()[r] != 0 }

// DifferInTraditional reports whether two such characters are distinct, as 乾 and 幹 are, though both simplify to 干.
// Regional variants, such as 裡 and 裏, count as the same.
func DifferInTraditional(a, b rune) bool {
	standards := standardVariants()
	return standards[a] != 0 && standards[b] != 0 && standards[a] != standards[b]
}

// standardVariants maps each traditional character that shares its simplified form to its standard variant.
var standardVariants = sync.OnceValue(func() map[rune]rune {
	sharing := make(map[rune]int)
	for _, simple := range simplifiedForms() {
		sharing[simple]++
	}
	standards := make(map[rune]rune)
	for traditional, simple := range simplifiedForms() {
		if sharing[simple] > 1 {
			standards[traditional] = traditional
		}
	}
	for standard, variants := range openCCRows(taiwanTable + "\n" + hongKongTable) {
		for _, variant := range variants {
			if standards[variant] != 0 {
				standards[variant] = standard
			}
		}
	}
	return standards
})

// openCCRows reads lines of a character, a tab, and the characters that it may become.
func openCCRows(table string) iter.Seq2[rune, []rune] {
	return func(yield func(rune, []rune) bool) {
		for line := range strings.Lines(table) {
			row := []rune(strings.Join(strings.Fields(line), ""))
			if len(row) > 1 && row[0] != '#' && !yield(row[0], row[1:]) {
				return
			}
		}
	}
}
