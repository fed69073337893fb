# Encodes the alphabet once, then looks up each seven marks.
MARKS = str.maketrans("10", "#*")
LETTERS = {format(ord(c), "b").translate(MARKS): c for c in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}

n = int(input())
marks = input()
print("".join(LETTERS[marks[7 * i : 7 * i + 7]] for i in range(n)))
