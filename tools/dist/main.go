// Dist builds the release archives into dist/, with nothing but Go. Run it
// from the root of the repository, as make dist does.
//
// Its arguments are platforms such as linux/amd64; with none it builds all six.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// member is one file of an archive.
type member struct {
	name    string
	mode    fs.FileMode
	content []byte
}

// stamp is the time of every member, so that the same sources give the same bytes.
func stamp() time.Time { return time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC) }

func main() {
	buildVCS := flag.String("buildvcs", "auto", "passed to go build")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = strings.Fields("linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64")
	}
	if err := release("dist", platforms, *buildVCS); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(dir string, platforms []string, buildVCS string) error {
	manual, err := readManual()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		system, arch, ok := strings.Cut(platform, "/")
		if !ok {
			return fmt.Errorf("%q is not a platform such as linux/amd64", platform)
		}
		binary, err := compile(system, arch, buildVCS)
		if err != nil {
			return fmt.Errorf("building for %s: %w", platform, err)
		}
		name, content, err := pack(system, arch, append([]member{binary}, manual...))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Println(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func readManual() ([]member, error) {
	var members []member
	for _, pattern := range []string{"*.md", "docs/*", "examples/ci/*"} {
		paths, err := fs.Glob(os.DirFS("."), pattern)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				continue
			}
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			members = append(members, member{path, 0o644, content})
		}
	}
	return members, nil
}

func compile(system, arch, buildVCS string) (member, error) {
	binary := member{name: "judge", mode: 0o755}
	if system == "windows" {
		binary.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "judge-dist-")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, binary.name)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-buildvcs="+buildVCS, "-o", file, "./judge")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return binary, err
	}
	binary.content, err = os.ReadFile(file)
	return binary, err
}

// pack returns the name and the content of an archive that holds one folder.
func pack(system, arch string, members []member) (string, []byte, error) {
	folder := "judge-" + system + "-" + arch
	extension, write := ".tar.gz", writeTar
	if system == "windows" {
		extension, write = ".zip", writeZip
	}
	var content bytes.Buffer
	err := write(&content, folder+"/", members)
	return folder + extension, content.Bytes(), err
}

func writeTar(w io.Writer, prefix string, members []member) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		header := &tar.Header{Name: prefix + m.name, Mode: int64(m.mode), Size: int64(len(m.content)), ModTime: stamp()}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(m.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, prefix string, members []member) error {
	archive := zip.NewWriter(w)
	for _, m := range members {
		header := &zip.FileHeader{Name: prefix + m.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(m.content); err != nil {
			return err
		}
	}
	return archive.Close()
}
