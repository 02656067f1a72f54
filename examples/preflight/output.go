package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// printText escapes what a terminal or a CI runner would act on instead of showing, but for line
// ends. The escapes are valid in JSON, and in the quoted text of YAML.
func printText(w io.Writer, format string, args ...any) {
	var out strings.Builder
	for line := range strings.Lines(escapeControls(fmt.Sprintf(format, args...))) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, ":", `\u003a`, 1)
		}
		out.WriteString(inlineCommands.Replace(line))
	}
	fmt.Fprint(w, out.String())
}

// inlineCommands defuses the commands that CI runners obey anywhere in a line.
var inlineCommands = strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`, "##teamcity[", `##teamcity\u005b`)

func escapeControls(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func printJSON(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	printText(w, "%s", text.String())
	return nil
}

// label keeps a resource's name on one line, and fit to start one.
func label(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) || strings.HasPrefix(strings.TrimSpace(name), ":") {
		return strconv.Quote(name)
	}
	return name
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// tally counts outcomes, and lists them in the order of their first appearance.
func tally(outcomes []string, skipped int) string {
	counts := map[string]int{}
	var parts []string
	for _, outcome := range outcomes {
		counts[outcome]++
		if counts[outcome] == 1 {
			parts = append(parts, outcome)
		}
	}
	for i, outcome := range parts {
		parts[i] = fmt.Sprint(counts[outcome], " ", outcome)
	}
	if skipped > 0 || len(parts) == 0 {
		parts = append(parts, fmt.Sprint(skipped, " skipped"))
	}
	return strings.Join(parts, ", ")
}
