//go:build unix

package localdb

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPostgresIsDownloadedOnceWhereNoneIsInstalled(t *testing.T) {
	t.Parallel()
	mirror, downloads := serveMirror(t)
	config := ownerConfig{Options: options(t, true, false), Unprivileged: true, NoPostgres: true}
	config.Options.Dir, config.Options.PostgresMirror = unprivilegedDir(t), mirror

	first := startOwner(t, config)
	require.Empty(t, first.Error)
	writeMark(t, first.DatabaseURL)
	require.NoError(t, first.stop())

	second := startOwner(t, config)
	require.Empty(t, second.Error)
	requireMark(t, second.DatabaseURL)
	require.EqualValues(t, 1, downloads.Load())
}

func TestWithoutBinariesOrADownloadTheErrorSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	for _, unprivileged := range []bool{true, false} {
		config := ownerConfig{Options: options(t, true, false), Unprivileged: unprivileged, NoPostgres: true}
		config.Options.Dir = unprivilegedDir(t)
		reason := "the download failed"
		if !unprivileged && os.Geteuid() == 0 {
			reason = "none is downloaded for root"
		}
		message := startOwner(t, config).Error
		for _, want := range []string{reason, "apt install postgresql", "brew install", "conda-forge", "DATABASE_URL"} {
			require.Contains(t, message, want)
		}
	}
}

func TestTheAdvertisedMajorVersionIsTheOneDownloaded(t *testing.T) {
	require.True(t, strings.HasPrefix(string(downloadVersion), fmt.Sprint(downloadMajor, ".")))
}

// serveMirror is a Maven repository whose one jar leads to this machine's PostgreSQL.
func serveMirror(t *testing.T) (url string, downloads *atomic.Int32) {
	as, err := postgresAccount("")
	require.NoError(t, err)
	bin := firstUsable(installedDirs(), 0, as)
	require.NotEmpty(t, bin, "PostgreSQL must be installed")

	// Scripts rather than copies, which might not find their libraries once moved.
	var tarball, jar bytes.Buffer
	files := tar.NewWriter(&tarball)
	for _, name := range []string{"postgres", "initdb"} {
		script := fmt.Sprintf("#!/bin/sh\nexec %q \"$@\"\n", filepath.Join(bin, name))
		require.NoError(t, files.WriteHeader(&tar.Header{Name: "bin/" + name, Mode: 0o755, Size: int64(len(script))}))
		_, err := files.Write([]byte(script))
		require.NoError(t, err)
	}
	require.NoError(t, files.Close())
	archive := zip.NewWriter(&jar)
	entry, err := archive.Create("postgres.txz")
	require.NoError(t, err)
	_, err = entry.Write(storedXZ(tarball.Bytes()))
	require.NoError(t, err)
	require.NoError(t, archive.Close())

	downloads = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".jar") {
			http.NotFound(w, r)
			return
		}
		downloads.Add(1)
		_, _ = w.Write(jar.Bytes())
	}))
	t.Cleanup(server.Close)
	return server.URL, downloads
}

// storedXZ frames up to 64 KiB as an uncompressed xz stream, so that the tests
// need no xz program.
func storedXZ(data []byte) []byte {
	le := binary.LittleEndian
	withCRC := func(b []byte) []byte { return le.AppendUint32(b, crc32.ChecksumIEEE(b)) }
	padded := func(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }

	header := append([]byte("\xfd7zXZ\x00"), withCRC([]byte{0, 0})...)
	block := withCRC([]byte{2, 0, 0x21, 1, 8, 0, 0, 0}) // one LZMA2 filter
	block = binary.BigEndian.AppendUint16(append(block, 1), uint16(len(data)-1))
	block = append(append(block, data...), 0)
	index := binary.AppendUvarint([]byte{0, 1}, uint64(len(block)))
	index = withCRC(padded(binary.AppendUvarint(index, uint64(len(data)))))
	footer := append(le.AppendUint32(nil, uint32(len(index)/4-1)), 0, 0)
	footerCRC := le.AppendUint32(nil, crc32.ChecksumIEEE(footer))
	return bytes.Join([][]byte{header, padded(block), index, footerCRC, footer, []byte("YZ")}, nil)
}
