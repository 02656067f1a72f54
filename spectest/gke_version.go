package spectest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	defaultVersion = "1.35.1-gke.1396002"
	latestVersion  = "1.36.0-gke.3302004"
)

var versionPattern = regexp.MustCompile(`^\d+\.(\d+)(\.\d+(-gke\.\d+)?)?$`)

// resolveVersion turns an alias or a prefix into a full version, and prefers
// usual. Every well-formed version exists here, so that tests do not age.
func resolveVersion(version, usual string) (string, error) {
	match := versionPattern.FindStringSubmatch(version)
	switch {
	case version == "" || version == "-":
		return usual, nil
	case version == "latest":
		return latestVersion, nil
	case match == nil:
		return "", fmt.Errorf("%q is not a GKE version", version)
	case strings.HasPrefix(usual, version+".") || strings.HasPrefix(usual, version+"-"):
		return usual, nil
	case match[2] == "":
		return version + ".8-gke.1278000", nil
	case match[3] == "":
		return version + "-gke.1278000", nil
	}
	return version, nil
}

// setNodeVersion refuses nodes a minor version ahead of their control plane.
func setNodeVersion(cluster, pool object, version string) error {
	master := text(cluster, "currentMasterVersion")
	if version == "latest" {
		version = master
	}
	resolved, err := resolveVersion(version, master)
	if err != nil {
		return err
	}
	if minorOf(resolved) > minorOf(master) {
		return fmt.Errorf("node version %s is newer than the master version %s", resolved, master)
	}
	pool["version"] = resolved
	return nil
}

func minorOf(version string) (minor int) {
	if match := versionPattern.FindStringSubmatch(version); match != nil {
		minor, _ = strconv.Atoi(match[1]) // on overflow, the largest int
	}
	return minor
}
