package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/gcpspec/gcpspec"
)

// board shows progress. On a terminal it redraws one line for each resource under way; elsewhere
// it prints a line when a resource's status changes.
type board struct {
	out io.Writer
	// columns and rows are 0 if out is not a terminal.
	columns, rows int

	mu      sync.Mutex
	running map[string]gcpspec.Progress
	drawn   int
}

func newBoard(out io.Writer) *board {
	b := &board{out: out, running: map[string]gcpspec.Progress{}}
	if file, ok := out.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		if columns, rows, err := term.GetSize(int(file.Fd())); err == nil {
			b.columns, b.rows = columns, rows
		}
	}
	return b
}

func (b *board) update(name string, p gcpspec.Progress) {
	b.mu.Lock()
	defer b.mu.Unlock()
	news := !p.Done && b.running[name].Message != p.Message
	b.running[name] = p
	if b.columns > 0 {
		b.redraw("")
	} else if news {
		printText(b.out, "%s\n", status(name, p))
	}
}

func (b *board) finish(name, outcome string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	line := status(name, gcpspec.Progress{Message: outcome, Elapsed: b.running[name].Elapsed})
	delete(b.running, name)
	if b.columns > 0 {
		b.redraw(line + "\n")
	} else {
		printText(b.out, "%s\n", line)
	}
}

// redraw replaces the live lines, and leaves settled above them for good.
func (b *board) redraw(settled string) {
	var frame strings.Builder
	if b.drawn > 0 {
		fmt.Fprintf(&frame, "\x1b[%dA\x1b[J", b.drawn)
	}
	printText(&frame, "%s", settled)
	// A line that wrapped or scrolled away could not be erased.
	names := slices.Sorted(maps.Keys(b.running))
	b.drawn = min(len(names), max(b.rows-1, 0))
	for _, name := range names[:b.drawn] {
		printText(&frame, "%.*s\n", b.columns-1, status(name, b.running[name]))
	}
	fmt.Fprint(b.out, frame.String())
}

func status(name string, p gcpspec.Progress) string {
	line := name + ": " + strings.ReplaceAll(p.Message, "\n", " ")
	if p.Elapsed >= time.Second {
		line += fmt.Sprintf(" (%s)", p.Elapsed.Round(time.Second))
	}
	return line
}
