row: str = input()
print(*(digit for digit in "123456789" if digit not in row))
