package servicetest

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"time"
)

// KeyPair is a self-signed certificate and its key, in PEM. Tests make their own, so that no key is stored.
type KeyPair struct{ Certificate, Key string }

// NewKeyPair returns a pair with a fresh P-256 key.
func NewKeyPair() KeyPair { return KeyPairOf(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))) }

// KeyPairOf returns a pair with the given key, in PKCS #8.
func KeyPairOf(key crypto.Signer) KeyPair {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"www.example.com"}, NotAfter: time.Now().AddDate(1, 0, 0)}
	return KeyPair{
		Certificate: PEM("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))),
		Key:         PEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
	}
}

// PEM returns one block.
func PEM(label string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
