/** @type {string[]} */
globalThis.puzzles = require("fs").readFileSync(0, "utf8").split(/Grid \d+/).slice(1).map((rows) => rows.replace(/\s/g, ""));

// {{source}}

console.log(euler96(globalThis.puzzles));
