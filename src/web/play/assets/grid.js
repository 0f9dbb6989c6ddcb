// A puzzle that is filled in by keyboard or by touch.

// The puzzle, the drafts and the judge's marks use these, so that a draft survives a change of the test's symbols.
const USUAL_SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

export class Grid {
  /** @param {HTMLElement} holder @param {() => void} changed */
  constructor(holder, changed) {
    const boxRows = Number(holder.dataset.rows);
    const boxColumns = Number(holder.dataset.columns);
    const side = boxRows * boxColumns;
    this.side = side;
    /** The test's own symbols, which are shown, typed and sent. */
    this.symbols = holder.dataset.symbols ?? "";
    const squares = document.createElement("div");
    squares.className = "grid";
    const pad = document.createElement("div");
    pad.className = "pad";
    holder.style.setProperty("--side", String(side));
    holder.append(squares, pad);
    this.changed = changed;
    this.selected = 0;
    this.cells = [...(holder.dataset.cells ?? "")].map((given, index) => {
      const row = Math.floor(index / side);
      const column = index % side;
      const cell = button(squares, this.shown(given), () => this.select(index));
      cell.tabIndex = index ? -1 : 0;
      cell.title = `row ${row + 1}, column ${column + 1}`;
      cell.classList.toggle("given", given !== ".");
      cell.classList.toggle("box-left", column % boxColumns === 0);
      cell.classList.toggle("box-top", row % boxRows === 0);
      return cell;
    });
    for (const symbol of this.symbols) button(pad, symbol, () => this.enter(symbol));
    button(pad, "Erase", () => this.enter(""));
    squares.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {number} index @returns {void} */
  select(index) {
    this.selected = (index + this.cells.length) % this.cells.length;
    this.cells.forEach((cell, nth) => {
      cell.tabIndex = nth === this.selected ? 0 : -1;
      cell.classList.toggle("selected", nth === this.selected);
    });
    this.cells[this.selected].focus({ preventScroll: true });
  }

  /** @param {string} symbol @returns {void} */
  enter(symbol) {
    if (this.cells[this.selected].classList.contains("given")) return;
    this.cells[this.selected].textContent = symbol;
    this.select(this.selected);
    this.mark([]);
    this.changed();
  }

  /** @param {KeyboardEvent} event @returns {void} */
  press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.side, ArrowDown: this.side }[event.key];
    const key = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.select(this.selected + step);
    else if (key.length === 1 && this.symbols.includes(key)) this.enter(key);
    else if (["BACKSPACE", "DELETE", "0", ".", " "].includes(key)) this.enter("");
    else return;
    event.preventDefault();
  }

  /** What a cell shows for one of the usual symbols, or for a dot. @param {string} usual @returns {string} */
  shown(usual) {
    return this.symbols[USUAL_SYMBOLS.indexOf(usual)] ?? "";
  }

  /** The board as one line, in the test's symbols. @returns {string} */
  answer() {
    return this.cells.map((cell) => cell.textContent || ".").join("");
  }

  /** The board as one line, in the usual symbols. @returns {string} */
  read() {
    return [...this.answer()].map((symbol) => USUAL_SYMBOLS[this.symbols.indexOf(symbol)] ?? ".").join("");
  }

  /** @param {string} line The board in the usual symbols. @returns {void} */
  fill(line) {
    this.cells.forEach((cell, index) => {
      if (!cell.classList.contains("given")) cell.textContent = this.shown(line[index] ?? ".");
    });
  }

  /** @param {{row: number, column: number}[]} places @returns {void} */
  mark(places) {
    const marked = new Set(places.map(({ row, column }) => (row - 1) * this.side + column - 1));
    this.cells.forEach((cell, index) => cell.classList.toggle("conflict", marked.has(index)));
  }
}

/** @param {HTMLElement} parent @param {string} text @param {() => void} action @returns {HTMLButtonElement} */
export function button(parent, text, action) {
  const made = parent.appendChild(document.createElement("button"));
  made.type = "button";
  made.textContent = text;
  made.addEventListener("click", action);
  return made;
}
