//go:build !portable && !amd64 && !arm64

package sandbox

import "errors"

type refusal struct{}

func (*host) filter(bool) []refusal { return nil }

func installFilter([]refusal) error {
	return errors.New("there is no filter for this processor")
}
