package web

// These let a test serve the page with an engine of its own, or as another build.
var (
	NewSite  = newSite
	Page     = folder("page")
	Smallest = smallest
)
