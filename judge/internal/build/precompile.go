package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"localjudge/judge/internal/cache"
	"localjudge/judge/internal/lang"
	"localjudge/judge/internal/sandbox"
)

const (
	prefixFile = "judge-prefix.h"
	everything = "bits/stdc++.h"
	testlib    = "testlib.h"
)

// prefix is the #include lines with which a source begins. Compiling them in
// advance and putting the result first changes nothing, since the source would
// have begun with them anyway: it gains no name that it did not ask for.
type prefix struct {
	Key      cache.Key
	Language *lang.Language
	Tool     lang.Tool
	Flags    []string
	Files    map[string][]byte
	// Common marks one that is known to pay, and so is built at the first repeat.
	Common bool
}

// prefix returns the plan's prefix, or nil if none can be used.
func (p *Plan) prefix() *prefix {
	compiler := p.toolchain.Compiler
	if p.Language.Family != lang.CPP || len(p.sources) != 1 || !strings.Contains(compiler.Name, "g++") ||
		strings.Contains(compiler.Name, "clang") || slices.Contains(p.flags, "-include") ||
		!slices.Equal(p.Language.Compile, []string{"{compiler}", "{flags}", "-o", "{program}", "{sources}"}) {
		return nil
	}
	x := &prefix{Language: p.Language, Tool: compiler, Flags: p.flags, Files: map[string][]byte{}}
	var lines []byte
	for _, inc := range leadingIncludes(p.find(p.sources[0]).content) {
		local := slices.IndexFunc(p.files, func(f *file) bool { return strings.HasSuffix("/"+f.name, "/"+filepath.Base(inc.name)) })
		if local >= 0 {
			if !isTestlib(p.files, local) {
				break
			}
			x.Files[testlib], x.Common = p.files[local].content, true
			lines = fmt.Appendf(lines, "#include %q\n", testlib)
			break
		}
		// Only the system's top-level headers are known to bear being included twice.
		if inc.name != everything && (inc.quoted || strings.Contains(inc.name, "/") || p.elsewhere(inc.name)) {
			break
		}
		if p.elsewhere(inc.name) {
			return nil
		}
		if lines = fmt.Appendf(lines, "#include <%s>\n", inc.name); inc.name == everything {
			x.Common = len(lines) == len("#include <>\n"+everything)
			break
		}
	}
	if lines == nil {
		return nil
	}
	x.Files[prefixFile] = lines
	x.Key = cache.NewKey("header").Add("command", revision, p.toolchain.Identity(), x.Flags, lines, x.Files[testlib]).Key()
	return x
}

// isTestlib reports whether the file is the only testlib.h, with the include
// guard that makes the source's own #include of it do nothing.
func isTestlib(files []*file, at int) bool {
	named := func(f *file) bool { return filepath.Base(f.name) == testlib }
	return named(files[at]) && !slices.ContainsFunc(files[at+1:], named) && bytes.Contains(files[at].content, []byte("#ifndef _TESTLIB_H_")) &&
		!slices.ContainsFunc(includes(files[at].content), func(i include) bool { return i.quoted })
}

// elsewhere reports whether a header is the user's own and not the system's.
func (p *Plan) elsewhere(name string) bool {
	return slices.ContainsFunc(append(slices.Clone(p.searched), "/usr/local/include"), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// leadingIncludes returns the #include lines that come before anything but comments.
func leadingIncludes(source []byte) (found []include) {
	for {
		source = bytes.TrimSpace(source)
		line, rest, _ := bytes.Cut(source, []byte("\n"))
		if comment, ok := bytes.CutPrefix(source, []byte("/*")); ok {
			_, rest, _ = bytes.Cut(comment, []byte("*/"))
		} else if inc, ok := parseInclude(line); ok && !bytes.Contains(line, []byte("/*")) {
			found = append(found, inc)
		} else if !bytes.HasPrefix(line, []byte("//")) {
			return found
		}
		if bytes.HasSuffix(bytes.TrimSpace(line), []byte(`\`)) { // the next line is part of this one
			return found
		}
		source = rest
	}
}

func useHeader(dir string) attempt {
	return attempt{flags: []string{"-include", filepath.Join(dir, prefixFile)}, read: []string{dir}}
}

// hideHeader makes a compiler's messages read as they would without the prefix.
func hideHeader(output []byte, dir, source string) []byte {
	dir += string(filepath.Separator)
	return []byte(strings.NewReplacer(dir+prefixFile, source, dir, "").Replace(string(output)))
}

// precompile stores the prefix, compiled.
func (x *prefix) precompile(ctx context.Context, store *cache.Store, pool *sandbox.Pool) error {
	box, err := pool.Acquire()
	if err != nil {
		return err
	}
	defer box.Release()
	language := *x.Language
	language.Compile = []string{"{compiler}", "{flags}", "-x", "c++-header", "-o", prefixFile + ".gch", prefixFile}
	p := &Plan{Language: &language, toolchain: &lang.Toolchain{Language: &language, Compiler: x.Tool}, flags: x.Flags}
	p.request.Limit = slowCompileTime
	for name, content := range x.Files {
		p.files = append(p.files, &file{name: name, content: content})
	}
	if err := p.stage(box.Dir); err != nil {
		return err
	}
	usage, err := p.try(ctx, box, attempt{})
	if err != nil {
		return err
	}
	if failed(usage) {
		return p.explain(usage, box.Dir)
	}
	if _, err := os.Stat(store.Root()); err != nil {
		return errors.New("the cache was removed meanwhile")
	}
	_, err = store.Put(x.Key, func(dir string) error { return moveAll(box.Dir, dir) })
	return err
}

// headers tracks the prefixes that this process has met.
type headers struct {
	mu      sync.Mutex
	found   map[cache.Key]string
	counted map[cache.Key]bool
	wanted  []*prefix
}

// find returns the folder of the compiled prefix. Checking 100 MiB takes a
// moment, so a hit is remembered.
func (h *headers) find(store *cache.Store, x *prefix) (string, bool) {
	if x == nil {
		return "", false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if dir, ok := h.found[x.Key]; ok && h.stillThere(dir) {
		return dir, true
	}
	dir, ok := store.Get(x.Key)
	if ok {
		if h.found == nil {
			h.found = map[cache.Key]string{}
		}
		h.found[x.Key] = dir
	}
	return dir, ok
}

func (*headers) stillThere(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, prefixFile))
	return err == nil
}

// missed counts a compile that went without its prefix, once for each run of
// the judge, and asks for the prefix when it has come up often enough to pay.
func (h *headers) missed(store *cache.Store, x *prefix, took time.Duration) {
	const worthwhile, patience = 400 * time.Millisecond, 10 * time.Minute
	h.mu.Lock()
	defer h.mu.Unlock()
	if x == nil || took < worthwhile || h.counted[x.Key] {
		return
	}
	if h.counted == nil {
		h.counted = map[cache.Key]bool{}
	}
	h.counted[x.Key] = true
	var demand struct {
		Misses int
		Asked  time.Time
	}
	key := cache.NewKey("header demand").Add("header", x.Key).Key()
	store.Load(key, &demand)
	if demand.Misses++; (x.Common && demand.Misses >= 2 || demand.Misses >= 4) && time.Since(demand.Asked) > patience {
		demand.Misses, demand.Asked, h.wanted = 0, time.Now(), append(h.wanted, x)
	}
	store.Save(key, demand)
}
