package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// bound is how a value must stand to its target.
type bound string

const (
	atLeast bound = "at least"
	atMost  bound = "at most"
	under   bound = "under"
)

// result is one row of the table.
type result struct {
	what, unit string
	// runs has a value for each run, or none if this system cannot measure it.
	runs  []float64
	bound bound
	// target is 0 for a figure that is only reported.
	target float64
	detail string
}

func (r result) missed() bool {
	if len(r.runs) == 0 || r.target == 0 {
		return false
	}
	switch value := median(r.runs); r.bound {
	case atLeast:
		return value < r.target
	case atMost:
		return value > r.target
	default:
		return value >= r.target
	}
}

func printHeading() {
	fmt.Println("| Name | What | Measured | Target | Met | Range of runs | Detail |\n|---|---|---|---|---|---|---|")
}

func printFailure(name string) { fmt.Printf("| %s | | failed | no errors | no | | |\n", name) }

func (r result) print(name string) {
	measured, met, spread := "unavailable", "unknown", ""
	if len(r.runs) > 0 {
		measured, met = r.amount(median(r.runs)), "yes"
		spread = r.amount(slices.Min(r.runs)) + " to " + r.amount(slices.Max(r.runs))
	}
	if r.missed() {
		met = "no"
	}
	target := strings.TrimSpace(fmt.Sprintf("%s %g %s", r.bound, r.target, r.unit))
	if r.target == 0 {
		target, met = "none", ""
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %s |\n", name, r.what, measured, target, met, spread, r.detail)
}

func (r result) amount(value float64) string {
	if r.unit == "" {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.1f %s", value, r.unit)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// p99 is by nearest rank, so it is always a value that was seen.
func p99(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(0.99*float64(len(values))))-1]
}
