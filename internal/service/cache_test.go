package service

import "testing"

func TestACacheKeepsWhatWasUsedLastUpToAWeight(t *testing.T) {
	c := newCache(10, func(weight int) int { return weight })
	c.Add("a", 4)
	c.Add("b", 1)
	c.Add("b", 4)
	c.Get("a")
	c.Add("c", 4)
	c.RemoveFunc(func(weight int) bool { return weight == 1 })
	for key, want := range map[string]bool{"a": true, "b": false, "c": true} {
		if _, kept := c.Get(key); kept != want || c.weight != 8 {
			t.Errorf("%s is kept: %v, and the weight is %d", key, kept, c.weight)
		}
	}
	if c.Add("too heavy", 11); c.weight != 0 {
		t.Errorf("the weight is %d", c.weight)
	}
}
