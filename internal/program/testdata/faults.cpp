#include <cstdio>
#include <vector>

int row[20];

int endless(int n) { return endless(n) + 1; }

int main() {
    int n = getchar() - '0';
    int *heap = new int[2]();
    std::vector<int> list(2);
    switch (n) {
    case 1: return row[n + 19];
    case 2: return heap[n];
    case 3: return n * 1000000000;
    case 4: return list[n];
    case 5: return list.at(n);
    case 6: return endless(n);
    }
}
