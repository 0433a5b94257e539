// Package production tests, with real processes, what an operator does to a running installation.
package production
