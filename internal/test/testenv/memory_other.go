//go:build !linux

package testenv

// memoryDir returns "": only Linux has a well-known directory whose files are kept in memory.
func memoryDir() string { return "" }
