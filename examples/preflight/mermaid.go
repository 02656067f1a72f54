package main

import (
	"fmt"
	"strings"
	"unicode"
)

// Each action has a word as well as a colour, and dark text so that it reads in either theme.
const mermaidStyles = `  classDef none fill:#f0f0f0,stroke:#888,color:#000
  classDef create fill:#d4f4d9,stroke:#1a7f37,color:#000
  classDef update fill:#fff3c4,stroke:#9a6700,color:#000
  classDef replace fill:#ffd8b5,stroke:#bc4c00,color:#000
  classDef delete fill:#ffd7d5,stroke:#cf222e,color:#000
`

// drawMermaid returns a flowchart with an arrow from each resource to those that it needs.
func drawMermaid(plans []shown) string {
	var chart strings.Builder
	chart.WriteString("flowchart LR\n")
	for _, plan := range plans {
		fmt.Fprintf(&chart, "  n%d[\"%s<br>%s<br>%s\"]:::%s\n", plan.place, mermaidText(plan.name), plan.Kind, plan.word(), plan.Action)
	}
	for _, plan := range plans {
		for _, needed := range plan.needs {
			fmt.Fprintf(&chart, "  n%d --> n%d\n", plan.place, needed)
		}
	}
	return chart.String() + mermaidStyles
}

// mermaidText writes as an entity whatever Mermaid, HTML or a Markdown fence around the chart could act on.
func mermaidText(name string) string {
	var text strings.Builder
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .-", r) {
			text.WriteRune(r)
		} else {
			fmt.Fprintf(&text, "#%d;", r)
		}
	}
	return text.String()
}
