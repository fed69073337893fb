package load

import (
	"path/filepath"
	"strings"

	"localjudge/judge/internal/fault"
)

func isZip(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".zip") || strings.EqualFold(filepath.Ext(path), ".kpp")
}

func (l Locator) zipsIn(dir string) (places []Place) {
	for _, path := range children(dir) {
		if isZip(path) {
			places = append(places, l.zip(path)...)
		}
	}
	return places
}

func (l Locator) zip(path string) []Place {
	return []Place{{ID: filepath.Base(path), Path: path, err: fault.New("is a zip").At(path, 0).Fix("unpack it")}}
}
