// Package localjudge embeds the problems that judge init installs. It lies at
// the root because a package can embed only what is below it.
package localjudge

import (
	"embed"
	"io/fs"
)

// "all:" keeps the dotfiles, such as each problem's list of generated cases.
//
//go:embed all:problems all:solutions all:cases
var shipped embed.FS

// Shipped returns a workspace that holds the shipped problems.
func Shipped() fs.FS {
	return shipped
}
