package testenv

import "syscall"

// memoryDir returns a directory whose files are kept in memory, or "" if there is none with room for
// several packages' databases. A container's has only 64 MB by default.
func memoryDir() string {
	const dir, neededBytes = "/dev/shm", 4 << 30
	var stats syscall.Statfs_t
	if syscall.Statfs(dir, &stats) != nil || stats.Bavail*uint64(stats.Bsize) < neededBytes {
		return ""
	}
	return dir
}
