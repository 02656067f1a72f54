package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// ignoreList holds the values of -ignore.
type ignoreList []ignoredFinding

type ignoredFinding struct {
	resource, kind *regexp.Regexp
	kindText       string
}

func (l *ignoreList) add(value string) error {
	// An address may have a colon in a key, but the name of a rule has none.
	at := strings.LastIndexByte(value, ':')
	if at < 0 || at == len(value)-1 || !utf8.ValidString(value) {
		return errors.New("must be RESOURCE:RULE_OR_CODE, such as web:out_of_range or '*:health-check-timeout'")
	}
	*l = append(*l, ignoredFinding{wildcard(value[:at]), wildcard(value[at+1:]), value[at+1:]})
	return nil
}

// wildcard knows only *, since the brackets and dots of an address have to mean themselves.
func wildcard(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `$`)
}

func (l *ignoreList) covers(f finding) bool {
	return slices.ContainsFunc(*l, func(ignored ignoredFinding) bool {
		return ignored.resource.MatchString(f.Resource) && (ignored.kind.MatchString(f.kind()) || ignored.kind.MatchString(string(f.Code)))
	})
}
