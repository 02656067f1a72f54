// Package suite holds the tests that run over all ten kinds. It has no code of its own, and keeps
// those tests out of the root package, which imports no service.
package suite
