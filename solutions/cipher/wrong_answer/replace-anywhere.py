# Replaces each letter's marks wherever they occur, even across two letters.
input()
text = input()
for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
    marks = format(ord(letter), "b").replace("1", "#").replace("0", "*")
    text = text.replace(marks, letter)
print(text)
