// Asks whether the bases agree on the value, and not on how it is written.
function value(expression, base) {
  const [a, sign, b] = expression.split(" ");
  return parseInt(a, base) + parseInt(sign + b, base);
}

function solution(expressions) {
  const largest = Math.max(...expressions.join("").match(/\d/g));
  const holds = (e, base) => e.endsWith("X") || value(e, base) === parseInt(e.split(" ")[4], base);
  const bases = [2, 3, 4, 5, 6, 7, 8, 9].filter(
    (base) => base > largest && expressions.every((e) => holds(e, base)),
  );
  return expressions
    .filter((e) => e.endsWith("X"))
    .map((e) => {
      const values = new Set(bases.map((base) => value(e, base)));
      return e.replace("X", values.size === 1 ? value(e, bases[0]).toString(bases[0]) : "?");
    });
}
