// Package ask is the referee's questions and answers, as the API and the
// command line both put them.
package ask
