# Collects the ways in which the fitting bases write each result.
def write(value, base):
    return (write(value // base, base) if value >= base else "") + str(value % base)


def result(expression, base):
    a, sign, b = expression.split()[:3]
    return write(int(a, base) + int(sign + b, base), base)


def solution(expressions):
    largest = max(int(c) for c in "".join(expressions) + "1" if c.isdigit())
    bases = [
        base
        for base in range(largest + 1, 10)
        if all(e.split()[4] in ("X", result(e, base)) for e in expressions)
    ]
    restored = []
    for e in expressions:
        if e.endswith("X"):
            ways = {result(e, base) for base in bases}
            restored.append(e.replace("X", ways.pop() if len(ways) == 1 else "?"))
    return restored
