package natsqueue

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/contestarchive/contest-archive/internal/search"
	"github.com/contestarchive/contest-archive/internal/search/searchtest"
)

func wantSearches(t *testing.T, b *broker) {
	t.Helper()
	s := searchtest.NewServer(t)
	b.serve(s)
	b.work("one", s.Puzzles)
	s.Await(s.Ask("a"), "done")
}

func wantRefusal(t *testing.T, config Config, words string) {
	t.Helper()
	if _, err := Dial(config, search.Kind(nil), quiet); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v, want an error with %q and no password", err, words)
	}
}

func TestPassword(t *testing.T) {
	t.Parallel()
	b := newBroker(t, func(o *server.Options) { o.Username, o.Password = "club", "secret" })
	with := func(user string) string { return strings.Replace(b.server.ClientURL(), "//", "//"+user+"@", 1) }
	wantRefusal(t, Config{URL: with("club:other-secret")}, "Authorization Violation")
	wantRefusal(t, Config{URL: with("club:100%secret")}, "URL cannot be read")
	b.config.URL = with("club:secret")
	wantSearches(t, b)
}

func TestCredentials(t *testing.T) {
	t.Parallel()
	operator, system, account, user := newKey(t, nkeys.PrefixByteOperator), newKey(t, nkeys.PrefixByteAccount),
		newKey(t, nkeys.PrefixByteAccount), newKey(t, nkeys.PrefixByteUser)
	claims := jwt.NewAccountClaims(account.public)
	claims.Limits.DiskStorage = jwt.NoLimit
	accounts := &server.MemAccResolver{}
	must(t, accounts.Store(account.public, operator.sign(t, claims)))
	must(t, accounts.Store(system.public, operator.sign(t, jwt.NewAccountClaims(system.public))))
	b := newBroker(t, func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{operator.public}, accounts, system.public
	})
	wantRefusal(t, b.config, "Authorization Violation")
	wantRefusal(t, Config{URL: b.config.URL, Creds: "absent.creds"}, "absent.creds")

	seed, err := user.Seed()
	must(t, err)
	creds, err := jwt.FormatUserConfig(account.sign(t, jwt.NewUserClaims(user.public)), seed)
	must(t, err)
	b.config.Creds = save(t, creds)
	wantSearches(t, b)
}

type key struct {
	nkeys.KeyPair
	public string
}

func newKey(t *testing.T, kind nkeys.PrefixByte) key {
	pair, err := nkeys.CreatePair(kind)
	must(t, err)
	public, err := pair.PublicKey()
	must(t, err)
	return key{pair, public}
}

func (k key) sign(t *testing.T, claims jwt.Claims) string {
	token, err := claims.Encode(k.KeyPair)
	must(t, err)
	return token
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	config, err := server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true})
	must(t, err)
	b := newBroker(t, func(o *server.Options) {
		o.TLSConfig, o.TLSVerify, o.TLSTimeout = config, true, 60
	})
	wantRefusal(t, b.config, "certificate")
	b.config.CA, b.config.Cert, b.config.Key = cert, cert, key
	wantSearches(t, b)
}

// selfSigned saves a certificate for loopback that is its own authority.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return save(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})),
		save(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

func save(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}
