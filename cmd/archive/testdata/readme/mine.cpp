// Prints the largest sum of a run of one or more numbers, unless all are negative.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = 0, run = 0;
    for (int i = 0; i < n; i++) {
        long long a;
        std::cin >> a;
        run = std::max(run + a, a);
        best = std::max(best, run);
    }
    std::cout << best << '\n';
}
