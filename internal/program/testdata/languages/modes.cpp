#include <cstdio>
#include <cstring>
#include <vector>

int depth(int n) {
    volatile int one = 1;
    return n ? depth(n - 1) + one : 0;
}

int main() {
    char mode[9];
    long n;
    if (scanf("%8s %ld", mode, &n) != 2) return 1;
    if (!strcmp(mode, "deep")) n = depth(n);
    if (!strcmp(mode, "hold")) {
        std::vector<char> block(n << 20, 1);
        n *= block[n];
    }
    printf("%ld\n", n);
}
