package doctree

import "strings"

// strictJSON blanks the comments and trailing commas that editors allow. No offset changes.
func strictJSON(text string) string {
	out := []byte(text)
	comma, last := -1, byte(0)
	for i := 0; i < len(text); i++ {
		if length := commentLength(text[i:]); length > 0 {
			copy(out[i:], strings.Repeat(" ", length))
			i += length - 1
			continue
		}
		switch text[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			last = '"'
			continue
		case ',':
			if last == '[' || last == '{' {
				return string(out)
			}
			comma = i
		case '}', ']':
			if last == ',' {
				out[comma] = ' '
			}
		case '/':
			// An open comment: the parser will stop here.
			return string(out)
		}
		last = text[i]
	}
	return string(out)
}

func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"), text[0] == '#':
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + 4
		}
	}
	return 0
}
