// The reference solution to cipher reads each seven marks as a binary number.
package main

import (
	"fmt"
	"log"
)

const marksPerLetter = 7

func main() {
	var n int
	var marks string
	if _, err := fmt.Scan(&n, &marks); err != nil {
		log.Fatal(err)
	}
	word := make([]byte, n)
	for i, mark := range marks {
		letter := &word[i/marksPerLetter]
		*letter *= 2
		if mark == '#' {
			*letter++
		}
	}
	fmt.Println(string(word))
}
