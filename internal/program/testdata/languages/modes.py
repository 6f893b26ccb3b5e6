import sys


def depth(n: int) -> int:
    return depth(n - 1) + 1 if n else 0


mode, text = input().split()
n = int(text)
sys.setrecursionlimit(10**7)
if mode == "deep":
    n = depth(n)
if mode == "hold":
    block = b"x" * (n << 20)
print(n)
