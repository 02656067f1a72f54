// Command preflight checks, plans and applies the Google Cloud resources in a Pulumi YAML manifest,
// and checks those in a Terraform plan. It uses only the library's public API.
//
//	terraform show -json plan.bin | preflight check -
//
// Run it with no arguments for the commands. Those that call Google take their settings from the
// Terraform provider's environment variables.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/config"
)

// The exit codes.
const (
	exitOK       = 0
	exitProblems = 1 // a config is wrong, or a call failed
	exitUnusable = 2 // the command line, the settings or a file cannot be read
	exitChanges  = 3 // under -detailed-exitcode, the plan has changes
)

type command struct {
	name, operands, summary string
	flags                   []string
	run                     func(*tool, context.Context, []string) error
}

var commands = []command{
	{"check", "FILE...", "report every mistake, offline", []string{"json", "rules", "gate"}, (*tool).check},
	{"render", "FILE", "print the calls that create each resource, offline", []string{"rules"}, (*tool).render},
	{"plan", "FILE", "show what apply would change", []string{"json", "rules", "parallel", "previous", "output"}, (*tool).plan},
	{"apply", "FILE", "create or update the resources", []string{"consent", "rules", "parallel", "previous"}, (*tool).apply},
	{"delete", "FILE", "delete the resources", []string{"rules", "parallel"}, (*tool).delete},
	{"import", "TYPE NAME", "print a manifest for the live resource projects/...", []string{"import"}, (*tool).importLive},
	{"rules", "", "list the rules, with their sources", []string{"json"}, (*tool).rules},
	{"schema", "", "print a JSON Schema for manifests", nil, (*tool).schema},
}

// tool is one run of the program.
type tool struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	settings       []config.Option // go before the environment's

	json, allowReplace, unknownEnums bool
	skipRules                        []string
	parallel                         int
	beta, withoutDefaults            bool

	// These are for plan and apply.
	outPath, planPath, previousPath string
	mermaid, detailedExit           bool

	// These are for check.
	strict, failOnEmpty bool
	format              string
	ignored             ignoreList
}

// unusable is an error that leaves nothing to work on.
type unusable struct{ error }

// errReported says that the command has already printed why it failed.
var errReported = errors.New("reported")

func main() {
	deferCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal stops the waiting; a second one ends the program.
	context.AfterFunc(ctx, stop)
	os.Exit((&tool{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}).run(ctx, os.Args[1:]))
}

func (t *tool) run(ctx context.Context, args []string) int {
	if len(args) > 0 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		usage(t.stdout)
		return exitOK
	}
	at := slices.IndexFunc(commands, func(c command) bool { return len(args) > 0 && c.name == args[0] })
	if at < 0 {
		if len(args) > 0 {
			fmt.Fprintf(t.stderr, "preflight: there is no command %q\n\n", args[0])
		}
		usage(t.stderr)
		return exitUnusable
	}
	operands, err := t.parse(commands[at], args[1:])
	if err == nil {
		t.warnOfUnknownNames()
		err = commands[at].run(t, ctx, operands)
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if errors.Is(err, errChanges) {
		return exitChanges
	}
	broken, isUnusable := errors.AsType[unusable](err)
	if !errors.Is(err, errReported) && !errors.Is(broken.error, errReported) {
		printText(t.stderr, "preflight: %v\n", err)
	}
	if isUnusable {
		return exitUnusable
	}
	return exitProblems
}

func usage(w io.Writer) {
	fmt.Fprint(w, "usage: preflight COMMAND [flags] ...\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-17s %s\n", c.name+" "+c.operands, c.summary)
	}
	fmt.Fprint(w, "\nA FILE is a manifest in YAML or JSON, a plan from terraform show -json, or - for standard input.\n"+
		"preflight COMMAND -h lists a command's flags.\n")
}

// parse takes flags before and after the operands.
func (t *tool) parse(c command, args []string) (operands []string, err error) {
	flags := t.flagsOf(c)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, unusable{errReported}
		}
		if flags.NArg() == 0 {
			break
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
	wanted := len(strings.Fields(c.operands))
	if len(operands) < wanted || (len(operands) > wanted && !strings.HasSuffix(c.operands, "...")) {
		flags.Usage()
		return nil, unusable{errReported}
	}
	if slices.Contains(c.flags, "parallel") && t.parallel < 1 {
		return nil, unusable{fmt.Errorf("-parallel must be at least 1, got %d", t.parallel)}
	}
	return operands, nil
}

func (t *tool) flagsOf(c command) *flag.FlagSet {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(t.stderr)
	flags.Usage = func() {
		fmt.Fprintf(t.stderr, "usage: preflight %s [flags] %s\n", c.name, c.operands)
		flags.PrintDefaults()
	}
	for _, group := range c.flags {
		switch group {
		case "json":
			flags.BoolVar(&t.json, "json", false, "print JSON")
		case "consent":
			flags.BoolVar(&t.allowReplace, "allow-replace", false, "recreate what cannot be changed in place, and delete what has left the manifest")
			flags.Func("plan", "do only what the plan saved in `FILE` shows, its deletes included", pathInto(&t.planPath))
		case "previous":
			flags.Func("previous", "remove the settings and resources that `FILE`, the manifest as last applied, has and this one lacks", pathInto(&t.previousPath))
		case "output":
			flags.Func("out", "save the plan in `FILE`, for apply -plan", pathInto(&t.outPath))
			flags.BoolVar(&t.mermaid, "mermaid", false, "print a Mermaid graph, coloured by action")
			flags.BoolVar(&t.detailedExit, "detailed-exitcode", false, "exit with 3 if there are changes")
		case "parallel":
			flags.IntVar(&t.parallel, "parallel", 10, "work on at most `N` resources at a time")
		case "import":
			flags.BoolVar(&t.withoutDefaults, "without-defaults", false, "leave out what Google would choose anyway")
			flags.BoolVar(&t.beta, "beta", false, "read through Google's beta API, for the settings that only it has")
		case "gate":
			flags.BoolVar(&t.strict, "strict", false, "count warnings as problems")
			flags.BoolVar(&t.failOnEmpty, "fail-on-empty", false, "fail if no resource was checked")
			flags.StringVar(&t.format, "format", "", "print the findings as `text`, json, sarif or github")
			flags.Func("ignore", "leave out the findings that match `RESOURCE:RULE_OR_CODE`, where * is any text; repeatable", t.ignored.add)
		case "rules":
			flags.BoolVar(&t.unknownEnums, "allow-unknown-enums", false, "accept enum values that are newer than this program")
			flags.Func("skip-rules", "switch off the rules with these comma-separated `names`", func(names string) error {
				t.skipRules = append(t.skipRules, strings.Fields(strings.ReplaceAll(names, ",", " "))...)
				return nil
			})
		}
	}
	return flags
}

// pathInto refuses an empty path, so that an unset shell variable cannot switch a safeguard off.
func pathInto(path *string) func(string) error {
	return func(given string) error {
		if given == "" {
			return errors.New("needs a file")
		}
		*path = given
		return nil
	}
}

// options returns the flags as the library takes them.
func (t *tool) options() []gcpspec.Option {
	opts := []gcpspec.Option{gcpspec.SkipRules(t.skipRules...)}
	if t.unknownEnums {
		opts = append(opts, gcpspec.AllowUnknownEnums())
	}
	if t.strict {
		opts = append(opts, gcpspec.Strict())
	}
	if t.beta {
		opts = append(opts, gcpspec.Beta())
	}
	if t.withoutDefaults {
		opts = append(opts, gcpspec.WithoutDefaults())
	}
	if t.allowReplace {
		opts = append(opts, gcpspec.AllowReplace())
	}
	return opts
}
