package text

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
)

// OpenCC's tables of characters. The Go ports of OpenCC also load a megabyte of phrases, which folding has no use for.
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
	forms, isSimple := make(map[rune]rune), make(map[rune]bool)
	for traditional, candidates := range openCCRows(traditionalTable) {
		if usual := candidates[0]; usual != traditional {
			forms[traditional], isSimple[usual] = usual, true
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
		if further, ok := forms[to]; ok {
			to = further
		}
		direct[from] = to
	}
	return direct
})

// SharesSimplified reports whether r is one of several traditional characters that have one simplified form.
func SharesSimplified(r rune) bool { return sharers()[r] != 0 }

// DifferInTraditional reports whether two such characters are not the same one, as 乾 and 幹 are not, though both give 干.
// Regional variants, such as 裡 and 裏, are the same.
func DifferInTraditional(a, b rune) bool {
	return SharesSimplified(a) && SharesSimplified(b) && sharers()[a] != sharers()[b]
}

// sharers maps each of those characters to its standard variant.
var sharers = sync.OnceValue(func() map[rune]rune {
	sharing, standards := make(map[rune]int), make(map[rune]rune)
	for _, simple := range simplifiedForms() {
		sharing[simple]++
	}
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
