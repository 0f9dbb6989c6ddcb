/** @returns {number} */
function euler96() {
  let sum = 0;
  for (const puzzle of puzzles) {
    const cells = [...puzzle].map(Number);
    fill(cells);
    sum += 100 * cells[0] + 10 * cells[1] + cells[2];
  }
  return sum;
}

/**
 * Fills the cell with the fewest choices first.
 * @param {number[]} cells
 * @returns {boolean}
 */
function fill(cells) {
  const open = cells.flatMap((digit, cell) => (digit ? [] : [{ cell, digits: choices(cells, cell) }]));
  if (open.length === 0) return true;
  const { cell, digits } = open.reduce((best, one) => (one.digits.length < best.digits.length ? one : best));
  for (const digit of digits) {
    cells[cell] = digit;
    if (fill(cells)) return true;
  }
  cells[cell] = 0;
  return false;
}

/**
 * @param {number[]} cells
 * @param {number} cell
 * @returns {number[]}
 */
function choices(cells, cell) {
  const column = cell % 9;
  const corner = cell - (cell % 27) + column - (column % 3);
  let taken = 0;
  for (let step = 0; step < 9; step++) {
    taken |= 1 << cells[cell - column + step];
    taken |= 1 << cells[column + 9 * step];
    taken |= 1 << cells[corner + 9 * Math.floor(step / 3) + (step % 3)];
  }
  return [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((digit) => !(taken & (1 << digit)));
}
