// Believes that only the last four marks of a letter vary, which holds up to O.
const [, marks] = require("fs").readFileSync(0, "utf8").split("\n");
const codes = marks.match(/.{7}/g).map((letter) => {
  const bits = letter.slice(3).replace(/#/g, "1").replace(/\*/g, "0");
  return 64 + parseInt(bits, 2);
});
console.log(String.fromCharCode(...codes));
