# A row with a dot in it is no number.
row: int = int(input())
print("full")
