package docs_test

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gcpspec/gcpspec"

var importable = []string{
	"bytes", "context", "encoding/json", "errors", "fmt", "log", "log/slog", "net/http", "net/http/httptest", "os", "strings", "testing", "time",
	module, module + "/compute", module + "/config", module + "/container", module + "/dataproc",
	module + "/edgecontainer", module + "/manifest", module + "/spectest", module + "/stack",
}

// A snippet may take these for granted.
const given = `var (
	ctx     context.Context
	cfg     *config.Config
	client  *gcpspec.Client
	cluster *container.Cluster
	site    *stack.Stack
)`

// pages returns the text of the README and the docs, by path.
func pages(t *testing.T) map[string]string {
	names, err := filepath.Glob("*.md")
	require.NoError(t, err)
	nested, err := filepath.Glob("*/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, name := range slices.Concat(names, nested, []string{"../README.md"}) {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		texts[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

// source makes a file of a snippet, which is either declarations or the body of a func() error.
func source(position, snippet string) string {
	header := "package snippets\n"
	code := regexp.MustCompile(`(?m)"[^"\n]*"|//.*$`).ReplaceAllString(snippet, "")
	for _, pkg := range importable {
		if regexp.MustCompile(`(^|[^.\w])`+path.Base(pkg)+`\.[A-Z]`).MatchString(code) && !strings.Contains(snippet, `"`+pkg+`"`) {
			header += fmt.Sprintf("import %q\n", pkg)
		}
	}
	snippet = "//line " + position + "\n" + snippet
	if _, err := parser.ParseFile(token.NewFileSet(), "", header+snippet, 0); err != nil {
		snippet = "func _() error {\n" + snippet + "\nreturn nil\n}"
	}
	return header + snippet
}

func TestSnippetsCompile(t *testing.T) {
	files := []string{source("given:1", given)}
	for name, text := range pages(t) {
		for _, at := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatchIndex(text, -1) {
			files = append(files, source(fmt.Sprintf("%s:%d", name, 1+strings.Count(text[:at[2]], "\n")), text[at[2]:at[3]]))
		}
	}
	require.Greater(t, len(files), 10)

	// An overlay puts the files in this module without writing to it.
	dir, replace := t.TempDir(), map[string]string{}
	for i, file := range files {
		name := fmt.Sprintf("s%d.go", i)
		replace[filepath.Join("snippets", name)] = filepath.Join(dir, name)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(file), 0o600))
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	out, err := exec.CommandContext(t.Context(), "go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "./snippets").CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func TestLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for name, text := range all {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`).FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(name), link[1]))
			assert.NoError(t, err, name)
		}
		if name != "../README.md" {
			assert.Contains(t, all["../README.md"], "(docs/"+name+")")
		}
	}
}
