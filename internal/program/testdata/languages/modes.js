const [mode, text] = require("node:fs").readFileSync("/dev/stdin", "utf8").split(" ");
/** @type {(n: number) => number} */
const depth = (n) => (n ? depth(n - 1) + 1 : 0);
let n = Number(text);
if (mode === "deep") n = depth(n);
if (mode === "hold") {
  const blocks = [];
  while (blocks.length < Math.min(n, 400)) blocks.push(new Array(1 << 17).fill(0.5));
}
console.log(n);
