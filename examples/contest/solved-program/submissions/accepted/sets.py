import sys

cells: list[str] = sys.stdin.read().split()
seen: set[tuple[str, int, str]] = set()
for index, digit in enumerate(cells):
    row, column = divmod(index, 9)
    box = row // 3 * 3 + column // 3
    seen |= {("row", row, digit), ("column", column, digit), ("box", box, digit)}
print("YES" if len(seen) == 3 * 81 and "0" not in cells else "NO")
