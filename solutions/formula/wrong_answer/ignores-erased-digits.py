# Forgets that the digits of an X line rule out bases too.
def read(number, base):
    return int(number) // 10 * base + int(number) % 10


def result(expression, base):
    a, sign, b = expression.split()[:3]
    value = read(a, base) + read(b, base) * (1 if sign == "+" else -1)
    return str(value // base**2 * 100 + value // base % base * 10 + value % base)


def solution(expressions):
    complete = [e for e in expressions if "X" not in e]
    lowest = max(int(c) for c in "".join(complete) + "1" if c.isdigit()) + 1
    bases = [b for b in range(lowest, 10) if all(e.split()[4] == result(e, b) for e in complete)]
    ways = [(e, {result(e, b) for b in bases}) for e in expressions if "X" in e]
    return [e.replace("X", min(w) if len(w) == 1 else "?") for e, w in ways]
