package spectest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"sync"
	"time"
)

// A keyPair is a certificate and its key as GKE reports them: PEM text in base64.
type keyPair struct{ certificate, key string }

// clusterPair is made once, and serves every cluster as its authority and its client certificate.
// It guards nothing, but has to parse for a caller that builds a Kubernetes client from it.
var clusterPair = sync.OnceValues(func() (keyPair, error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return keyPair{}, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "spectest"}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(30, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return keyPair{}, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	encode := func(blockType string, der []byte) string {
		return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der}))
	}
	return keyPair{encode("CERTIFICATE", certificate), encode("PRIVATE KEY", key)}, err
})

func fillMasterAuth(auth object) error {
	pair, err := clusterPair()
	if err != nil {
		return err
	}
	fillIn(auth, object{"clusterCaCertificate": pair.certificate})
	if isTrue(auth, "clientCertificateConfig.issueClientCertificate") {
		fillIn(auth, object{"clientCertificate": pair.certificate, "clientKey": pair.key})
	}
	return nil
}
