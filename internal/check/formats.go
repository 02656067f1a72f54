package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// Format is a word that can start a string's validate tag. It returns what the value must be, or "" if it is that.
type Format func(value, param string) string

// Must returns requirement unless ok.
func Must(ok bool, requirement string) string {
	if ok {
		return ""
	}
	return requirement
}

func sharedFormats() map[string]Format {
	return map[string]Format{
		"name":           name,
		"project":        project,
		"location":       location,
		"region":         region,
		"labelkey":       labelKey,
		"labelvalue":     labelValue,
		"tagkey":         tagKey,
		"k8skey":         kubernetesKey,
		"k8svalue":       kubernetesValue,
		"path":           resourcePath,
		"range":          addressRange,
		"timestamp":      timestamp,
		"seconds":        seconds,
		"goduration":     goDuration,
		recurrenceFormat: recurrence,
	}
}

// Class is a set of ASCII characters. Scanning by hand is many times faster than a regular expression.
type Class uint8

// The classes, which combine with |.
const (
	Lower Class = 1 << iota
	Upper
	Digits
	Letters      = Lower | Upper
	Alphanumeric = Letters | Digits
)

func (c Class) has(b byte) bool {
	return (c&Lower != 0 && 'a' <= b && b <= 'z') || (c&Digits != 0 && '0' <= b && b <= '9') || (c&Upper != 0 && 'A' <= b && b <= 'Z')
}

// Only reports whether text is not empty and has only characters of the class or among marks.
func Only(text string, class Class, marks string) bool {
	for i := range len(text) {
		if !class.has(text[i]) && strings.IndexByte(marks, text[i]) < 0 {
			return false
		}
	}
	return text != ""
}

// Word is Only for text that also starts with one of first and ends in a letter or digit.
func Word(text string, first, class Class, marks string) bool {
	return Only(text, class, marks) && first.has(text[0]) && Alphanumeric.has(text[len(text)-1])
}

// IsName reports whether text has the characters of an RFC 1035 label.
func IsName(text string) bool { return Word(text, Lower, Lower|Digits, "-") }

// IsDomain reports whether text is a lowercase DNS name.
func IsDomain(text string) bool {
	for label := range strings.SplitSeq(text, ".") {
		if !Word(label, Lower|Digits, Lower|Digits, "-") {
			return false
		}
	}
	return len(text) <= 253
}

func name(value, _ string) string {
	return Must(IsName(value), "must have only lowercase letters, digits and hyphens, start with a letter and not end in a hyphen")
}

// project also admits numbers, and ids with a domain such as example.com:shop.
func project(value, _ string) string {
	return Must(Word(value, Lower|Digits, Lower|Digits, "-.:"), "must be a project id or number, such as my-project")
}

// isPlace refuses a plain word such as "frankfurt". Every region and zone has a hyphen and a number.
func isPlace(value string) bool { return IsName(value) && strings.ContainsAny(value, "-0123456789") }

func location(value, _ string) string {
	return Must(isPlace(value), "must be a region or zone name, such as us-central1")
}

func isLabelText(text string) bool {
	return utf8.RuneCountInString(text) <= 63 && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && r != '-' && !isLabelLetter(r) && !unicode.IsNumber(r)
	})
}

// isLabelLetter takes the scripts that have no letter case too.
func isLabelLetter(r rune) bool {
	return unicode.IsLower(r) || unicode.In(r, unicode.Lo, unicode.Lm, unicode.M)
}

func labelKey(value, _ string) string {
	first, _ := utf8.DecodeRuneInString(value)
	return Must(isLabelLetter(first) && isLabelText(value), "the key must start with a lowercase letter and have at most 63 lowercase letters, digits, _ and -")
}

func labelValue(value, _ string) string {
	return Must(isLabelText(value), "must have at most 63 lowercase letters, digits, _ and -")
}

func isKubernetesName(text string) bool {
	return len(text) <= 63 && Word(text, Alphanumeric, Alphanumeric, "-_.")
}

func kubernetesKey(value, _ string) string {
	prefix, key, qualified := strings.Cut(value, "/")
	return Must((!qualified && isKubernetesName(value)) || (IsDomain(prefix) && isKubernetesName(key)),
		"the key must be a Kubernetes name (at most 63 letters, digits, -, _ and . with a letter or digit at each end), after an optional DNS prefix and /")
}

func kubernetesValue(value, _ string) string {
	return Must(value == "" || isKubernetesName(value), "must have at most 63 letters, digits, -, _ and . with a letter or digit at each end")
}

// resourcePath takes a name, bare or as a URL, that fits a pattern but is no reference to a resource.
func resourcePath(value, pattern string) string {
	return Must(ref.Matches(ref.Relative(value), pattern), "must be a full name of the form "+pattern)
}

// isReference reports whether a value has one of the forms that the field's ref tag allows.
func isReference(f *schema.Field, value string) bool {
	const longestName = 63
	switch {
	case f.Ref.Unchecked || f.Ref.IsLiteral(value):
		return true
	case !strings.Contains(value, "/"):
		return f.Ref.Names && IsName(value) && len(value) <= longestName
	}
	if _, fits := f.Ref.TargetOf(value); !fits || f.ID == "" {
		return fits
	}
	// Every part of a parent's name ends up in a URL.
	id := ref.Parse(value)
	return project(id.Project, "") == "" && IsName(id.Location) && IsName(id.Name)
}

// IsEmail reports whether text is an email address alone, with no "serviceAccount:" or path before it.
func IsEmail(text string) bool {
	user, domain, _ := strings.Cut(text, "@")
	return user != "" && !strings.ContainsAny(user, " /:") && IsDomain(strings.ToLower(domain))
}

// region takes a region, or one of the words that param lists.
func region(value, param string) string {
	isRegion := isPlace(value) && !ref.IsZone(value)
	return Must(isRegion || slices.Contains(strings.Fields(param), value), "must be a region name, such as us-central1")
}

func tagKey(value, _ string) string {
	return Must(strings.Count(value, "/") == 1 && ref.Matches(strings.ReplaceAll(value, " ", "_"), "*/*"),
		"the key must be tagKeys/ID, or an organization or project followed by /NAME")
}
