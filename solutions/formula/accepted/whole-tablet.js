// Restores the whole tablet in each base, and keeps what the versions share.
function restore(expression, base) {
  const [a, sign, b] = expression.split(" ");
  const value = parseInt(a, base) + parseInt(sign + b, base);
  return `${a} ${sign} ${b} = ${value.toString(base)}`;
}

function solution(expressions) {
  const digits = expressions.join("").match(/\d/g).map(Number);
  const versions = [2, 3, 4, 5, 6, 7, 8, 9]
    .filter((base) => digits.every((digit) => digit < base))
    .map((base) => expressions.map((e) => restore(e, base)))
    .filter((version) => expressions.every((e, i) => e.endsWith("X") || e === version[i]));
  return expressions.flatMap((e, i) => {
    if (!e.endsWith("X")) return [];
    const agreed = versions.every((version) => version[i] === versions[0][i]);
    return [agreed ? versions[0][i] : e.replace("X", "?")];
  });
}
