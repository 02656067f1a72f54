package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// GitHub's runner undoes these escapes. Those of a property also keep it from ending early.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes the workflow commands by which GitHub Actions annotates a pull request.
func writeGitHub(w io.Writer, v *verdict) error {
	var lines strings.Builder
	annotate := func(level, properties, message string) {
		fmt.Fprintf(&lines, "::%s %s::%s\n", level, escapeControls(properties), escapeControls(githubMessage.Replace(message)))
	}
	for _, failure := range v.failures {
		annotate("error", "title=preflight", failure.Error())
	}
	for _, f := range v.findings {
		properties := "title=" + githubProperty.Replace(f.kind())
		if f.File != stdinName {
			properties += ",file=" + githubProperty.Replace(filepath.ToSlash(filepath.Clean(f.File)))
		}
		if f.File != stdinName && !f.inOneLine {
			properties += fmt.Sprintf(",line=%d,col=%d", f.Line, f.Column)
		}
		annotate(f.level(), properties, f.text())
	}
	_, err := io.WriteString(w, lines.String())
	return err
}
