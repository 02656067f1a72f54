package tfplan

import (
	"strconv"
	"strings"
)

// splitAddress splits an address or a reference at the dots that are not inside a quoted key.
func splitAddress(address string) []string {
	var parts []string
	start := 0
	for i := 0; i < len(address); i++ {
		switch address[i] {
		case '"':
			quoted, err := strconv.QuotedPrefix(address[i:])
			if err != nil {
				return append(parts, address[start:])
			}
			i += len(quoted) - 1
		case '.':
			parts, start = append(parts, address[start:i]), i+1
		}
	}
	return append(parts, address[start:])
}

// withoutKey drops the key of count or for_each from one part of an address.
func withoutKey(part string) string {
	name, _, _ := strings.Cut(part, "[")
	return name
}

// withoutKeys joins the parts of an address without their keys.
func withoutKeys(parts []string) string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = withoutKey(part)
	}
	return strings.Join(names, ".")
}
