// Package keypair reads PEM certificates and private keys, as far as it takes to tell whether they
// belong together. Its errors end a sentence that starts with a field's name, and never quote the text.
//
// It is more lenient than crypto/tls, which refuses certificates that other servers take, such as
// those with a negative serial number.
package keypair

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxKeyBytes is well above an RSA key of 16,384 bits. Checking a much larger one would take seconds.
const maxKeyBytes = 16 << 10

// Clean drops the byte order marks that editors put before a file, which would hide the block that follows.
func Clean(text string) string { return strings.ReplaceAll(text, "\uFEFF", "") }

func blocksOf(text string) ([]*pem.Block, error) {
	var blocks []*pem.Block
	for block, rest := pem.Decode([]byte(Clean(text))); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block)
	}
	// Decode passes over what it cannot read.
	switch begun := strings.Count(text, "-----BEGIN "); {
	case begun == 0:
		return nil, errors.New("must be PEM text with a -----BEGIN line; give the file's content, not its name or its base64")
	case begun == len(blocks):
		return blocks, nil
	case strings.Contains(text, `\n`):
		return nil, errors.New(`has \n written out where its line breaks should be`)
	default:
		return nil, errors.New("has a damaged PEM block; see that it is whole, and that its lines are neither joined nor indented")
	}
}

// HasPrivateKey reports whether text has the start of a private key, whole or not.
func HasPrivateKey(text string) bool { return strings.Contains(text, "PRIVATE KEY-----") }

// Same reports whether two texts hold the same blocks, whatever their line ends and comments.
func Same(a, b string) bool {
	x, errA := blocksOf(a)
	y, errB := blocksOf(b)
	return errA == nil && errB == nil && slices.EqualFunc(x, y, func(p, q *pem.Block) bool { return bytes.Equal(p.Bytes, q.Bytes) })
}

// certificate is the outline of RFC 5280's, up to its key.
type certificate struct {
	Body struct {
		Version                                           int `asn1:"optional,explicit,tag:0"`
		Serial, Algorithm, Issuer, Validity, Subject, Key asn1.RawValue
	}
	Algorithm asn1.RawValue
	Signature asn1.BitString
}

// Chain returns the public key of each certificate, in order. A key of a sort that Go lacks is nil.
func Chain(text string) ([]crypto.PublicKey, error) {
	blocks, err := blocksOf(text)
	if err != nil {
		return nil, err
	}
	var keys []crypto.PublicKey
	for _, block := range blocks {
		if !strings.HasSuffix(block.Type, "CERTIFICATE") {
			continue
		}
		var c certificate
		if _, err := asn1.Unmarshal(block.Bytes, &c); err != nil {
			return nil, fmt.Errorf("is damaged: certificate %d of the chain is not X.509", len(keys)+1)
		}
		key, err := x509.ParsePKIXPublicKey(c.Body.Key.FullBytes)
		if err != nil {
			key = nil
		}
		keys = append(keys, key)
	}
	if len(keys) == 0 {
		return nil, errors.New("has no CERTIFICATE block; a signing request or a PKCS #7 bundle will not do")
	}
	return keys, nil
}

// PublicHalf returns the public key of the first private key in text. It is nil for a sort that Go lacks.
func PublicHalf(text string) (crypto.PublicKey, error) {
	blocks, err := blocksOf(text)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(blocks, func(block *pem.Block) bool { return strings.HasSuffix(block.Type, "PRIVATE KEY") })
	if at < 0 {
		return nil, errors.New("has no PRIVATE KEY block")
	}
	block := blocks[at]
	switch {
	case block.Type == "ENCRYPTED PRIVATE KEY" || strings.Contains(block.Headers["Proc-Type"], "ENCRYPTED"):
		return nil, errors.New("is protected by a passphrase; give it decrypted")
	case len(block.Bytes) > maxKeyBytes:
		return nil, fmt.Errorf("must be a key of at most %d bytes, got %d", maxKeyBytes, len(block.Bytes))
	}
	if _, err := asn1.Unmarshal(block.Bytes, new([]asn1.RawValue)); err != nil {
		return nil, errors.New("is damaged, or is not a PKCS #1, PKCS #8 or SEC 1 key")
	}
	return publicOf(block.Bytes), nil
}

// publicOf tries each encoding, since a block's label is often wrong.
func publicOf(der []byte) crypto.PublicKey {
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key.Public()
	}
	if key, err := x509.ParseECPrivateKey(der); err == nil {
		return key.Public()
	}
	key, err := x509.ParsePKCS8PrivateKey(der)
	if signer, signs := key.(crypto.Signer); err == nil && signs {
		return signer.Public()
	}
	return nil
}

// Index returns the place in a chain of the certificate that has a key, or -1.
func Index(chain []crypto.PublicKey, key crypto.PublicKey) int {
	own, canCompare := key.(interface{ Equal(crypto.PublicKey) bool })
	if !canCompare {
		return -1
	}
	return slices.IndexFunc(chain, own.Equal)
}
