// A solver in JavaScript. Audit it with `verify-corpus --solver 'node solver.js'`.
// It reads one state per line, and answers each with one line: {"steps": [...]}.
const readline = require("node:readline");

const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

function steps({ values, candidates }) {
  const n = Math.sqrt(values.length);
  const range = [...Array(n).keys()];
  const name = (cell) => `r${Math.floor(cell / n) + 1}c${(cell % n) + 1}`;
  const digits = [...values].map((value, cell) =>
    value !== "." ? [] : range.filter((i) => candidates[cell * n + i] === SYMBOLS[i]).map((i) => i + 1),
  );
  // Rows and columns are houses under every layout. Boxes would come from `box` or `regions`.
  const lines = [
    ...range.map((row) => range.map((column) => row * n + column)),
    ...range.map((column) => range.map((row) => row * n + column)),
  ];

  const found = [];
  digits.forEach((left, cell) => {
    if (left.length !== 1) return;
    found.push({ technique: "naked single", placements: [`${name(cell)}=${left[0]}`], premises: [name(cell)] });
  });
  for (const line of lines) {
    for (const a of line.filter((cell) => digits[cell].length === 2)) {
      for (const b of line.filter((cell) => cell > a && `${digits[cell]}` === `${digits[a]}`)) {
        const eliminations = line
          .filter((cell) => cell !== a && cell !== b)
          .flatMap((cell) => digits[cell].filter((d) => digits[a].includes(d)).map((d) => `${name(cell)}<>${d}`));
        // Premises are optional. With them a step can be proved; without, it only holds.
        if (eliminations.length) found.push({ technique: "naked pair", eliminations, premises: [a, b].map(name) });
      }
    }
  }
  return found;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify({ steps: steps(JSON.parse(line)) }));
});
