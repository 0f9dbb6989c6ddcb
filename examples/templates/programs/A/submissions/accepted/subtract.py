print(45 - sum(map(int, input().split())))
