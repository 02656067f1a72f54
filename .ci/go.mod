// This file keeps the folder, with its large API baseline, out of the zip that users download.
module github.com/gcpspec/gcpspec/ci
