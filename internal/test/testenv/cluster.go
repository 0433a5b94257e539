package testenv

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// Certificate returns the files of one for 127.0.0.1, which is its own authority.
func Certificate(t testing.TB) (certFile, keyFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(24 * time.Hour), IsCA: true, BasicConstraintsValid: true}
	template.Subject.CommonName = "test"
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	return File(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})), File(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
}

// File returns the path of a new one.
func File(t testing.TB, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// Cluster is a Redis Cluster with a password. Its servers are three masters, and then a replica of each.
type Cluster struct {
	URL     string
	Client  *goredis.ClusterClient
	Servers []*goredis.Client

	processes []*exec.Cmd
}

var clusters struct {
	sync.Mutex
	all, idle []*Cluster
}

// StartCluster speaks TLS if it is given a certificate. It runs until the package's tests end.
func StartCluster(t testing.TB, certFile, keyFile string) *Cluster {
	const password = "private"
	ctx, c, scheme := context.Background(), new(Cluster), "redis"
	clusters.Lock()
	clusters.all = append(clusters.all, c)
	clusters.Unlock()
	listen, secure := "port %s\n", (*tls.Config)(nil)
	if certFile != "" {
		cert, err := os.ReadFile(certFile)
		require.NoError(t, err)
		scheme, secure = "rediss", &tls.Config{RootCAs: x509.NewCertPool()}
		secure.RootCAs.AppendCertsFromPEM(cert)
		listen = fmt.Sprintf("port 0\ntls-port %%s\ntls-cluster yes\ntls-replication yes\ntls-auth-clients no\ntls-cert-file %q\ntls-ca-cert-file %[1]q\ntls-key-file %q\n", certFile, keyFile)
	}
	var addresses []string
	for i := range 6 {
		port, bus := FreePort(t), FreePort(t)
		dir, err := os.MkdirTemp(scratch, "cluster")
		require.NoError(t, err)
		command := exec.Command("redis-server", "-")
		command.Dir, command.Stdin = dir, strings.NewReader(fmt.Sprintf(listen, port)+"cluster-port "+bus+"\nrequirepass "+password+"\nmasterauth "+password+
			"\nbind 127.0.0.1\nsave \"\"\ncluster-enabled yes\ncluster-node-timeout 5000\ncluster-replica-validity-factor 0\nrepl-diskless-sync-delay 0\n")
		require.NoError(t, command.Start())
		server := goredis.NewClient(&goredis.Options{Addr: "127.0.0.1:" + port, Password: password, TLSConfig: secure})
		c.processes, c.Servers, addresses = append(c.processes, command), append(c.Servers, server), append(addresses, server.Options().Addr)
		Await(t, "a server of the cluster", func() bool { return server.Ping(ctx).Err() == nil })
		if i < 3 {
			require.NoError(t, server.ClusterAddSlotsRange(ctx, i*16384/3, (i+1)*16384/3-1).Err())
		}
		for _, earlier := range c.Servers[:i] {
			require.NoError(t, earlier.Do(ctx, "cluster", "meet", "127.0.0.1", port, bus).Err())
		}
	}
	for i, replica := range c.Servers[3:] {
		id, _ := c.Servers[i].Do(ctx, "cluster", "myid").Text()
		Await(t, "a replica to follow", func() bool { return replica.ClusterReplicate(ctx, id).Err() == nil })
	}
	for _, server := range c.Servers {
		Await(t, "the cluster to form", func() bool {
			return strings.Contains(server.ClusterInfo(ctx).Val(), "cluster_state:ok") && strings.Count(server.ClusterNodes(ctx).Val(), "slave") == 3 &&
				!strings.Contains(server.Info(ctx, "replication").Val(), "master_link_status:down")
		})
	}
	c.URL = scheme + "://:" + password + "@" + strings.Join(addresses[:2], "?addr=") + "&addr=" + addresses[2]
	c.Client = goredis.NewClusterClient(&goredis.ClusterOptions{Addrs: addresses, Password: password, TLSConfig: secure})
	return c
}

// Kill is kill -9 of one server.
func (c *Cluster) Kill(i int) {
	_ = c.processes[i].Process.Kill() // it may be dead already
	_ = c.processes[i].Wait()
}

// lendCluster returns one that no other test is using, since they take seconds to form.
func lendCluster(t testing.TB) (c *Cluster) {
	clusters.Lock()
	if n := len(clusters.idle); n > 0 {
		c, clusters.idle = clusters.idle[n-1], clusters.idle[:n-1]
	}
	clusters.Unlock()
	if c == nil {
		c = StartCluster(t, "", "")
	}
	require.NoError(t, flush(c.Client))
	t.Cleanup(func() {
		clusters.Lock()
		defer clusters.Unlock()
		clusters.idle = append(clusters.idle, c)
	})
	return c
}

func stopClusters() {
	for _, c := range clusters.all {
		for i := range c.processes {
			c.Kill(i)
		}
	}
}
