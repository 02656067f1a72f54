// Package suggest finds what a misspelt word was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxWord keeps the quadratic distance away from text that is no typo of any name.
const maxWord = 128

// Fold drops what varies between spellings of one name: letter case, "_" and "-".
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// Nearest returns the candidate that word most likely stands for, or "" if none is close.
func Nearest(word string, candidates []string) string {
	if word == "" || len(word) > maxWord {
		return ""
	}
	word = Fold(word)
	best, bestDistance := "", min(len(word)/4+1, 3)+1
	var partial []string
	for _, candidate := range candidates {
		folded := Fold(candidate)
		if distance := levenshtein.ComputeDistance(word, folded); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
		if len(word) > 2 && (strings.HasSuffix(folded, word) || strings.HasPrefix(folded, word)) {
			partial = append(partial, candidate)
		}
	}
	if bestDistance > 0 && len(partial) == 1 {
		return partial[0]
	}
	return best
}

// Hint is Nearest as the tail of a message, such as " (did you mean STRICT?)".
func Hint(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return " (did you mean " + nearest + "?)"
	}
	return ""
}
