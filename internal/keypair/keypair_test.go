package keypair_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gcpspec/gcpspec/internal/keypair"
	"github.com/gcpspec/gcpspec/internal/servicetest"
)

func placeOf(t *testing.T, chainText, keyText string) int {
	t.Helper()
	chain, err := keypair.Chain(chainText)
	require.NoError(t, err)
	key, err := keypair.PublicHalf(keyText)
	require.NoError(t, err)
	return keypair.Index(chain, key)
}

func TestAKeyFindsItsCertificateInEveryEncoding(t *testing.T) {
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	ecKey, err := ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	require.NoError(t, err)
	sec1, err := x509.MarshalECPrivateKey(ecKey)
	require.NoError(t, err)
	_, edKey, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	byRSA, byEC, byEd, other := servicetest.KeyPairOf(rsaKey), servicetest.KeyPairOf(ecKey), servicetest.KeyPairOf(edKey), servicetest.NewKeyPair()

	for name, pair := range map[string]servicetest.KeyPair{
		"RSA in PKCS #8":     byRSA,
		"ECDSA in PKCS #8":   byEC,
		"Ed25519":            byEd,
		"PKCS #1":            {Certificate: byRSA.Certificate, Key: servicetest.PEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey))},
		"a wrong label":      {Certificate: byRSA.Certificate, Key: servicetest.PEM("PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey))},
		"after parameters":   {Certificate: byEC.Certificate, Key: servicetest.PEM("EC PARAMETERS", []byte{6, 0}) + servicetest.PEM("EC PRIVATE KEY", sec1)},
		"after a comment":    {Certificate: "subject=CN = www\n" + byEC.Certificate, Key: "Bag Attributes\n" + byEC.Key},
		"saved with Notepad": {Certificate: fromNotepad(byEC.Certificate), Key: fromNotepad(byEC.Key)},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, 0, placeOf(t, pair.Certificate+other.Certificate, pair.Key))
			assert.Equal(t, 1, placeOf(t, other.Certificate+pair.Certificate, pair.Key))
			assert.Equal(t, -1, placeOf(t, other.Certificate, pair.Key))
		})
	}
}

func fromNotepad(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestANegativeSerialNumberIsRead(t *testing.T) {
	pair := servicetest.NewKeyPair()
	block, _ := pem.Decode([]byte(pair.Certificate))
	version3 := []byte{0xa0, 3, 2, 1, 2}
	der := bytes.Replace(block.Bytes, append(version3, 2, 1, 1), append(version3, 2, 1, 0xff), 1)
	_, err := x509.ParseCertificate(der)
	require.ErrorContains(t, err, "negative")
	assert.Equal(t, 0, placeOf(t, servicetest.PEM("CERTIFICATE", der), pair.Key))
}

func TestAKeyOfAnUnknownSortIsNoError(t *testing.T) {
	der, err := asn1.Marshal([]int{7})
	require.NoError(t, err)
	key, err := keypair.PublicHalf(servicetest.PEM("PRIVATE KEY", der))
	require.NoError(t, err)
	assert.Nil(t, key)
}

func TestErrorsNameTheCauseAndQuoteNothing(t *testing.T) {
	pair := servicetest.NewKeyPair()
	chain := func(text string) error { _, err := keypair.Chain(text); return err }
	key := func(text string) error { _, err := keypair.PublicHalf(text); return err }
	oldCipher := &pem.Block{Type: "RSA PRIVATE KEY", Headers: map[string]string{"Proc-Type": "4,ENCRYPTED"}, Bytes: []byte("x")}
	for _, tc := range []struct {
		err  error
		want string
	}{
		{chain("certs/web.pem"), "not its name"},
		{key(base64.StdEncoding.EncodeToString([]byte(pair.Key))), "base64"},
		{key(strings.ReplaceAll(pair.Key, "\n", `\n`)), `\n written out`},
		{key(strings.ReplaceAll(pair.Key, "\n", " ")), "damaged PEM block"},
		{chain(pair.Certificate + pair.Certificate[:100]), "damaged PEM block"},
		{chain(pair.Certificate + servicetest.PEM("CERTIFICATE", []byte("text"))), "certificate 2 of the chain"},
		{chain(pair.Key), "no CERTIFICATE block"},
		{chain(servicetest.PEM("CERTIFICATE REQUEST", nil)), "signing request"},
		{key(pair.Certificate), "no PRIVATE KEY block"},
		{key(servicetest.PEM("ENCRYPTED PRIVATE KEY", nil)), "passphrase"},
		{key(string(pem.EncodeToMemory(oldCipher))), "passphrase"},
		{key(servicetest.PEM("OPENSSH PRIVATE KEY", []byte("openssh-key-v1"))), "PKCS #8"},
		{key(servicetest.PEM("PRIVATE KEY", make([]byte, 1<<20))), "at most 16384 bytes"},
	} {
		require.ErrorContains(t, tc.err, tc.want)
		assert.NotContains(t, tc.err.Error(), strings.Split(pair.Key, "\n")[1])
	}
}

func TestSame(t *testing.T) {
	a, b := servicetest.NewKeyPair().Certificate, servicetest.NewKeyPair().Certificate
	assert.True(t, keypair.Same(a+b, fromNotepad(a)+"\n"+strings.TrimSpace(b)))
	assert.False(t, keypair.Same(a+b, b+a))
	assert.False(t, keypair.Same(a+b, a))
	assert.False(t, keypair.Same("one text", "another"))
}
