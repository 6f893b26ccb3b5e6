// The program that the docs call mine.cpp: a model-written Flood-It that breaks ties
// by the highest colour.
#include <cstdio>
#include <cstring>

int n;
char board[20][21];

// Paints the region at (r, c), and returns its size.
int paint(char b[20][21], int r, int c, char from, char to) {
    if (r < 0 || c < 0 || r >= n || c >= n || b[r][c] != from) return 0;
    b[r][c] = to;
    return 1 + paint(b, r + 1, c, from, to) + paint(b, r - 1, c, from, to) +
           paint(b, r, c + 1, from, to) + paint(b, r, c - 1, from, to);
}

int floodAfter(char colour) {
    char copy[20][21];
    memcpy(copy, board, sizeof board);
    if (colour != copy[0][0]) paint(copy, 0, 0, copy[0][0], colour);
    return paint(copy, 0, 0, colour, '*');
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d", &n);
        for (int r = 0; r < n; r++) scanf("%s", board[r]);
        int moves = 0, used[6] = {};
        for (; floodAfter(board[0][0]) < n * n; moves++) {
            int best = 0, most = 0;
            for (int c = 0; c < 6; c++) {
                int size = floodAfter('1' + c);
                if (size >= most) most = size, best = c;
            }
            paint(board, 0, 0, board[0][0], '1' + best);
            used[best]++;
        }
        printf("%d\n%d %d %d %d %d %d\n", moves, used[0], used[1], used[2], used[3], used[4], used[5]);
    }
}
