package main

// With fmt, a build from an empty cache would compile much more of the standard library.
import "syscall"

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

func digits(n int) string {
	last := string(rune('0' + n%10))
	if n < 10 {
		return last
	}
	return digits(n/10) + last
}

func main() {
	line := make([]byte, 64)
	size, _ := syscall.Read(syscall.Stdin, line)
	mode, n := string(line[:4]), 0
	for _, digit := range line[5 : size-1] {
		n = 10*n + int(digit-'0')
	}
	if mode == "deep" {
		n = depth(n)
	}
	if mode == "hold" {
		fill(n)
	}
	syscall.Write(syscall.Stdout, []byte(digits(n)+"\n"))
}
