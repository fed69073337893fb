// The generator for cipher prints one input.
//
//	generator SEED [LETTERS]
//
// Without LETTERS, the seed also picks the length.
package main

import (
	"fmt"
	"math/rand" // its sequence for a seed is the same in every Go release
	"os"
	"strconv"
	"strings"
)

const maxLetters = 10

func main() {
	random := rand.New(rand.NewSource(argument(1)))
	n := 1 + random.Intn(maxLetters)
	if len(os.Args) > 2 {
		n = int(argument(2))
	}
	bits := ""
	for i := 0; i < n; i++ {
		bits += fmt.Sprintf("%07b", 'A'+random.Intn(26))
	}
	fmt.Println(n)
	fmt.Println(strings.NewReplacer("1", "#", "0", "*").Replace(bits))
}

func argument(i int) int64 {
	if i < len(os.Args) {
		if value, err := strconv.ParseInt(os.Args[i], 10, 64); err == nil {
			return value
		}
	}
	fmt.Fprintln(os.Stderr, "usage: generator SEED [LETTERS]")
	os.Exit(2)
	return 0
}
