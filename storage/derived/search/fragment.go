package search

import (
	"slices"
	"sort"

	"github.com/rivo/uniseg"
)

// A snippet has up to snippetLength characters, of which snippetLead stand before its first match.
const (
	snippetLength, snippetLead = 160, 30
	ellipsis                   = "…"

	// snippetChoices bounds the matches that are tried as a snippet's first.
	snippetChoices = 200
)

// Fragment is a run of plain text.
type Fragment struct {
	Text    string
	IsMatch bool
}

// Marked is a post's title, and the part of its body that shows most of the query.
type Marked struct {
	Title, Snippet []Fragment
}

// Mark returns nil for a post that does not hold every word. An index offers some: it knows only the
// pairs of a longer run, and may be a moment behind.
func (q Query) Mark(title, body string) *Marked {
	inTitle, inBody := q.matches(title), q.matches(body)
	if distinctWords(slices.Concat(inTitle, inBody)) < len(q.words) {
		return nil
	}
	whole := cut(body)
	start, end := whole.best(inBody)
	return &Marked{cut(title).fragments(inTitle, 0, len(title)), whole.fragments(inBody, start, end)}
}

func distinctWords(matches []match) int {
	seen := make(map[int]bool)
	for _, m := range matches {
		seen[m.word] = true
	}
	return len(seen)
}

// characters is a text, and the byte at which each of its grapheme clusters begins, and the last ends.
type characters struct {
	text   string
	bounds []int
}

func cut(text string) characters {
	c := characters{text, []int{0}}
	for rest, state := text, -1; rest != ""; {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		c.bounds = append(c.bounds, len(text)-len(rest))
	}
	return c
}

// at returns the character that holds a byte.
func (c characters) at(offset int) int { return sort.SearchInts(c.bounds, offset+1) - 1 }

// best returns the characters of the snippet.
func (c characters) best(matches []match) (start, end int) {
	length, most := len(c.bounds)-1, 0
	for i, m := range matches[:min(len(matches), snippetChoices)] {
		from := max(0, min(c.at(m.from)-snippetLead, length-snippetLength))
		within := sort.Search(len(matches), func(j int) bool {
			return matches[j].from >= c.bounds[min(from+snippetLength, length)]
		})
		if words := distinctWords(matches[i:within]); words > most {
			start, most = from, words
		}
	}
	return start, start + snippetLength
}

// fragments covers the characters from start to end, and never cuts one in two.
func (c characters) fragments(matches []match, start, end int) (all []Fragment) {
	add := func(text string, isMatch bool) {
		if last := len(all) - 1; last >= 0 && all[last].IsMatch == isMatch {
			all[last].Text += text
		} else if text != "" {
			all = append(all, Fragment{text, isMatch})
		}
	}
	length := len(c.bounds) - 1
	end = min(end, length)
	if start > 0 {
		add(ellipsis, false)
	}
	for _, m := range matches {
		if from, to := max(c.at(m.from), start), min(c.at(m.to-1)+1, end); from < to {
			add(c.text[c.bounds[start]:c.bounds[from]], false)
			add(c.text[c.bounds[from]:c.bounds[to]], true)
			start = to
		}
	}
	add(c.text[c.bounds[start]:c.bounds[end]], false)
	if end < length {
		add(ellipsis, false)
	}
	return all
}
