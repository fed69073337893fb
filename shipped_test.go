package localjudge

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

// A go.mod in a problem's folder would drop that folder from the binary
// without a word.
func TestShippedMatchesTheTree(t *testing.T) {
	tree := os.DirFS(".")
	for _, top := range []string{"problems", "solutions", "cases"} {
		files := 0
		err := fs.WalkDir(tree, top, func(path string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			files++
			want, err := fs.ReadFile(tree, path)
			if got, _ := fs.ReadFile(Shipped(), path); got == nil || !bytes.Equal(got, want) {
				t.Errorf("%s is not embedded as it is", path)
			}
			return err
		})
		if err != nil || files == 0 {
			t.Errorf("%s: %d files, error %v", top, files, err)
		}
	}
}
