package docs_test

import (
	"cmp"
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

// The tutorial's snippets build on each other, so they are compiled and run as a package.
const tutorial = "tutorial.md"

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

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

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// pages returns the text of the README and the docs, by path.
func pages(t *testing.T) map[string]string {
	names, err := filepath.Glob("*.md")
	require.NoError(t, err)
	nested, err := filepath.Glob("*/*.md")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, name := range slices.Concat(names, nested, []string{"../README.md"}) {
		texts[name] = read(t, name)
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
	all := pages(t)
	delete(all, tutorial)
	for name, text := range all {
		for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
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

func tutorialCode(t *testing.T) string {
	names, err := filepath.Glob("../examples/tutorial/*.go")
	require.NoError(t, err)
	var code strings.Builder
	for _, name := range names {
		code.WriteString(read(t, name))
	}
	return code.String()
}

func TestTutorialQuotesItsPackage(t *testing.T) {
	code := tutorialCode(t)
	blocks := goBlock.FindAllStringSubmatch(read(t, tutorial), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.True(t, strings.Contains(code, block[1]), "examples/tutorial does not have:\n%s", block[1])
	}
}

func TestReadmeShowsTheMistakeThatTheTutorialCatches(t *testing.T) {
	shown := regexp.MustCompile(`(?m)^\t*// (node_pools.*\])$`).FindStringSubmatch(read(t, "../README.md"))
	require.NotNil(t, shown)
	assert.True(t, strings.Contains(tutorialCode(t), "// Output:\n\t// "+shown[1]+"\n"), "no example prints: %s", shown[1])
}

// anchors returns what GitHub makes of a page's headings.
func anchors(page string) []string {
	var all []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for name, text := range all {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`).FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(name), cmp.Or(link[1], filepath.Base(name)))
			_, err := os.Stat(target)
			if assert.NoError(t, err, name) && link[2] != "" {
				assert.Contains(t, anchors(read(t, target)), link[2], "%s links to %s", name, target)
			}
		}
		if name != "../README.md" {
			assert.Contains(t, all["../README.md"], "(docs/"+name+")")
		}
	}
}
