package main

import "fmt"

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

var block []byte

func fill(mb int) {
	block = make([]byte, min(mb, 1<<20)<<20)
	for i := 0; i < min(len(block), 400<<20); i += 4096 {
		block[i] = 1
	}
}

func main() {
	var mode string
	var n int
	fmt.Scan(&mode, &n)
	if mode == "deep" {
		n = depth(n)
	}
	if mode == "hold" {
		fill(n)
	}
	fmt.Println(n)
}
