package build

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"localjudge/judge/internal/lang"
	"localjudge/judge/internal/problem"
)

// goSample imports what solutions commonly do, so that Go compiles it once.
const goSample = `package main

import (
	_ "bufio"
	_ "cmp"
	_ "container/heap"
	_ "container/list"
	_ "encoding/json"
	_ "fmt"
	_ "maps"
	_ "math/big"
	_ "math/rand"
	_ "regexp"
	_ "slices"
	_ "sort"
)

func main() {}
`

// Warm does now what the first builds in a language would have to, and says
// what that was. It fails with a *lang.MissingError if there is no toolchain.
func (b *Builder) Warm(ctx context.Context, l *lang.Language) (string, error) {
	toolchain, err := b.Finder.Find(ctx, l)
	if err != nil {
		return "", err
	}
	sample, ok := map[string]struct{ source, done string }{
		lang.Go:   {goSample, "its library compiled"},
		lang.CPP:  {"#include <" + everything + ">\n", everything + " precompiled"},
		lang.Java: {javaSample, "its compiler's classes archived"},
	}[l.Family]
	if !ok {
		return toolchain.String(), nil
	}
	path := filepath.Join(b.Temp, "warm-"+l.ID+b.Languages.Extension(l))
	if err := os.WriteFile(path, []byte(sample.source), 0o644); err != nil {
		return "", writeFailure(err)
	}
	plan, err := b.Plan(ctx, Request{Program: problem.Program{Path: path, Language: l.ID}, Variant: map[string][]byte{}})
	if err != nil {
		return "", err
	}
	x := cmp.Or(plan.prefix(), plan.archive())
	switch _, found := b.aids.find(b.Store, x); {
	case l.Family == lang.Go:
		_, err = b.Build(ctx, plan)
	case x == nil:
		return toolchain.String(), nil
	case !found:
		err = x.prepare(ctx, b.Store, b.Pool)
	}
	if _, refused := errors.AsType[*CompileError](err); refused { // an old toolchain, which still works
		return toolchain.String(), nil
	}
	return toolchain.String() + ", with " + sample.done, err
}
