package explain

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"tractor/engine/rules"
)

func arguments(text string) (names []string) {
	for _, match := range regexp.MustCompile(`\{\.(\w+)\}`).FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryMessageIsInBothLanguages(t *testing.T) {
	for id, m := range must(loadMessages()) {
		if m.EN == "" || m.ZH == "" || m.EN == m.ZH || strings.ContainsFunc(m.One, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s is not translated", id)
		}
		if en, zh := arguments(m.EN), arguments(m.ZH); !slices.Equal(en, zh) {
			t.Errorf("%s mentions %v in English and %v in Chinese", id, en, zh)
		}
	}
}

// Each call that names a message must name one that exists, and give it its arguments.
func TestEveryMessageInTheSourceExists(t *testing.T) {
	calls := 0
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "node_modules") {
			return err
		}
		file, err := goparser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			id, given, known := messageCall(node)
			if id == "" {
				continue
			}
			calls++
			m, exists := messages()[id]
			if !exists {
				t.Errorf("%s: no message %s", path, id)
			}
			for _, name := range arguments(m.EN + m.One) {
				if known && !slices.Contains(given, name) {
					t.Errorf("%s: %s is not given %s", path, id, name)
				}
			}
		}
		return nil
	})
	if err != nil || calls < 100 {
		t.Errorf("found %d calls: %v", calls, err)
	}
}

// messageCall reads a call whose last two arguments are a message's id and its values.
func messageCall(node ast.Node) (id string, given []string, known bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return "", nil, false
	}
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[len(call.Args)-2].(*ast.BasicLit)
	if !isMethod || !isLiteral || !slices.Contains([]string{"Say", "New", "Invalid", "Missing", "refuse"}, method.Sel.Name) ||
		!regexp.MustCompile(`^"\w+\.[\w.]+"$`).MatchString(literal.Value) {
		return "", nil, false
	}
	id = must(strconv.Unquote(literal.Value))
	switch values := call.Args[len(call.Args)-1].(type) {
	case *ast.Ident:
		return id, nil, values.Name == "nil"
	case *ast.CompositeLit:
		for _, element := range values.Elts {
			given = append(given, must(strconv.Unquote(element.(*ast.KeyValueExpr).Key.(*ast.BasicLit).Value)))
		}
		return id, given, true
	}
	return id, nil, false
}

func TestEveryHouseRuleIsDescribed(t *testing.T) {
	for _, l := range []Language{English, Chinese} {
		for _, option := range rules.Options() {
			title, about := l.Option(option)
			for _, value := range option.Values {
				about += l.OptionValue(option, value)
			}
			if strings.Contains(title+about, "[option.") {
				t.Errorf("%s, %s: %s %s", l, option.Name, title, about)
			}
		}
	}
}

func TestNegotiate(t *testing.T) {
	for header, want := range map[string]Language{
		"": English, "fr": English, "zh": Chinese, "ZH-tw": Chinese, "zh_CN.UTF-8": Chinese, "en-US,zh;q=0.5": English,
		"fr,zh-Hant;q=0.8,en;q=0.7": Chinese, "en;q=0.1,zh;q=0.9": Chinese, "zh;q=0": English, "zh;;;=": English,
	} {
		if got := Negotiate(header); got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}
