package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Checking the types from source is much quicker than compiling the standard
// library for another platform.
func TestOtherPlatformsTypeCheck(t *testing.T) {
	for _, platform := range []string{"darwin/arm64", "windows/amd64", "linux/arm64"} {
		system, arch, _ := strings.Cut(platform, "/")
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.NeedImports | packages.NeedDeps | packages.NeedTypes | packages.NeedName,
			Env:  append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch),
		}, "localjudge/...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: %d packages, error %v", platform, len(loaded), err)
		}
		packages.Visit(loaded, nil, func(p *packages.Package) {
			for _, err := range p.Errors {
				t.Errorf("%s: %v", platform, err)
			}
		})
	}
}

func TestTarKeepsTheBinaryExecutable(t *testing.T) {
	name, content, err := pack("linux", "arm64", []member{{"judge", 0o755, []byte("code")}})
	if err != nil || name != "judge-linux-arm64.tar.gz" {
		t.Fatal(name, err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(archive); header.Name != "judge-linux-arm64/judge" || header.Mode != 0o755 || string(got) != "code" {
		t.Errorf("got %s with mode %o and content %q", header.Name, header.Mode, got)
	}
}

func TestWindowsGetsAZip(t *testing.T) {
	name, content, err := pack("windows", "amd64", []member{{"judge.exe", 0o755, []byte("code")}})
	if err != nil || name != "judge-windows-amd64.zip" {
		t.Fatal(name, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "judge-windows-amd64/judge.exe"); string(got) != "code" {
		t.Errorf("got %q, error %v", got, err)
	}
}
