// Package services tests Renao against the real servers that an operator may put beside it.
package services
