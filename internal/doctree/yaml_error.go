package doctree

import (
	"fmt"
	"strings"
)

// syntaxError takes the line out of the parser's message, which is the only place that has it.
func syntaxError(text string, err error) error {
	var at Position
	reason := strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(reason, "line %d:", &at.Line); err == nil {
		_, reason, _ = strings.Cut(reason, ": ")
	} else if !strings.HasPrefix(reason, "found") && !strings.HasPrefix(reason, "mapping") {
		// Only these come without a line for being on the first one.
		return Errorf(at, "invalid YAML: %s", reason)
	}
	// The parser's line may be one off, either way.
	number, offset := int32(0), 0
	for line := range strings.Lines(text) {
		number++
		if number > at.Line+1 {
			break
		}
		if column, cause := stumblingBlock(line); cause != "" && number >= at.Line-1 {
			return Errorf(newCursor(text).seek(offset+column), "invalid YAML: %s", cause)
		}
		offset += len(line)
	}
	at.Line = max(at.Line, 1)
	if strings.HasPrefix(reason, "did not find expected key") || strings.HasPrefix(reason, "did not find expected '-'") {
		// For these the parser gives the line before the enclosing block.
		reason += "; check the indentation in the block below this line"
	}
	return Errorf(at, "invalid YAML: %s", reason)
}

// stumblingBlock finds what typing or pasting leaves in a line, and the parser does not name.
func stumblingBlock(line string) (offset int, cause string) {
	const noBreak = "\u00a0"
	rest := strings.TrimLeft(line, " ")
	switch indent := len(line) - len(rest); {
	case strings.HasPrefix(rest, "\t"):
		return indent, "the line is indented with a tab; use spaces"
	case strings.HasPrefix(rest, "```"):
		return indent, "the line is a Markdown code fence; remove it"
	case strings.HasPrefix(rest, noBreak), strings.HasPrefix(rest, "-"+noBreak), strings.Contains(rest, ":"+noBreak):
		return strings.Index(line, noBreak), "the line has a no-break space; use an ordinary one"
	default:
		return 0, ""
	}
}
