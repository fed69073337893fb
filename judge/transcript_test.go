package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmdtest"
)

// TestTranscripts replays sessions that a user would read.
func TestTranscripts(t *testing.T) {
	needPython(t)
	dir := filepath.Join("testdata", "transcript")
	if files, _ := filepath.Glob(filepath.Join(dir, "*.ct")); len(files) == 0 {
		t.Fatal("no transcripts") // cmdtest would pass
	}
	suite, err := cmdtest.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	binary := builtJudge(t)
	env := append(testEnvironment(t, t.TempDir()), "TMPDIR="+os.TempDir(), "SYSTEMROOT="+os.Getenv("SYSTEMROOT"))
	suite.Commands["judge"] = func(args []string, _ string) ([]byte, error) {
		cmd := exec.Command(binary, args...)
		cmd.Env = env
		out, err := cmd.CombinedOutput()
		return steady(out), err
	}
	suite.DisableLogging = true
	suite.Run(t, *update)
}

// steady masks what differs between runs and machines: measured time and
// memory, a toolchain's version, and the notice of missing containment.
func steady(out []byte) []byte {
	for _, rule := range [][2]string{
		{`(?m)^(  \S.*?) +<?[0-9.]+ m?s +[0-9.]+ [KM]iB`, "$1  TIME  MEMORY"},
		{`(at most|slowest right) <?[0-9.]+ m?s( and [0-9.]+ MiB)?`, "$1 ..."},
		{` \((CPython|PyPy|go|gcc) [^)]*\)`, ""},
		{`(?m)^judge: .*(contain|sandbox).*\n`, ""},
	} {
		out = regexp.MustCompile(rule[0]).ReplaceAll(out, []byte(rule[1]))
	}
	return out
}
