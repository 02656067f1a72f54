package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gcpspec/gcpspec/stack"
)

// maxPlanSize is several times what 10,000 production clusters take.
const maxPlanSize = 1 << 30

func savePlan(path string, plan *stack.Plan) error {
	text, err := json.MarshalIndent(plan, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o600)
}

func loadPlan(path string) (*stack.Plan, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxPlanSize {
		return nil, fmt.Errorf("%s: a saved plan may have at most 1 GiB", path)
	}
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxPlanSize), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	var plan stack.Plan
	if err := json.Unmarshal(text, &plan); err != nil {
		return nil, fmt.Errorf("%s is not a plan saved by plan -out: %w", path, err)
	}
	if plan.Members == nil {
		return nil, fmt.Errorf("%s is not a plan saved by plan -out: it has no members", path)
	}
	// With nothing to check, Validate reports only what is wrong with the option.
	if err := stack.New().Validate(stack.Expect(&plan)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &plan, nil
}
