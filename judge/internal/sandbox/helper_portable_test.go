//go:build unix && (!linux || portable || !(amd64 || arm64))

package sandbox

func actAsHelper() {}
