// A sudoku grid, to fill in by keyboard or by touch.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./page.js";
import { EMPTY, USUAL_SYMBOLS, edgeClasses, frame, ownSymbol, placeOf, shown, sizes } from "./picture.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Content, Draft} from "./draft.js" */
/** @import {Puzzle} from "./types.js" */

/** Two digits that are typed within this time make one number. */
const PAUSE_BETWEEN_NUMBERS_MS = 1200;
const ERASING_KEYS = ["BACKSPACE", "DELETE", "0", "."];
/** @type {Record<string, {rows: number, columns: number} | undefined>} */
const MOVES = {
  ArrowUp: { rows: -1, columns: 0 },
  ArrowDown: { rows: 1, columns: 0 },
  ArrowLeft: { rows: 0, columns: -1 },
  ArrowRight: { rows: 0, columns: 1 },
};

/**
 * Converts a board to the test's own symbols, for sending.
 * @param {string} cells @param {Puzzle} puzzle @returns {string}
 */
export const inOwnSymbols = (cells, puzzle) => [...cells].map((usual) => ownSymbol(usual, puzzle) || EMPTY).join("");

/**
 * Returns the index of the first given that `cells` change, or -1.
 * @param {string} cells @param {Puzzle} puzzle @returns {number}
 */
export const firstChangedGiven = (cells, puzzle) =>
  [...puzzle.cells].findIndex((given, index) => given !== EMPTY && cells[index] !== given);

export class GridEditor {
  /** The selected cell's index. The pad does nothing until a cell is selected. @type {number | null} */
  selected = null;
  isPencil = false;
  isZoomed = false;
  /**
   * The last digit typed, if it may start a two-digit number.
   * @type {{digit: string, cell: number | null, time: number} | null}
   */
  #firstDigit = null;

  /** @param {Draft} draft @param {Puzzle} puzzle */
  constructor(draft, puzzle) {
    this.draft = draft;
    this.puzzle = puzzle;
  }

  /**
   * @param {Set<number>} conflicts The cells that the judge has found wrong.
   * @param {number[]} corrected The cells that the jury has changed. @returns {Part}
   */
  view(conflicts, corrected) {
    const content = this.draft.content();
    const squares = [...content.value].map((_, index) =>
      this.#square(index, content, { isConflict: conflicts.has(index), isCorrected: corrected.includes(index) }),
    );
    const grid = h(
      "div.grid",
      {
        role: "group",
        "aria-label": say("grid.label"),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
      },
      squares,
    );
    // A click on the pad leaves the focus in the grid, so the keys go on working.
    const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
    return h(
      "div.puzzle.editor",
      { style: sizes(this.puzzle), class: this.puzzle.symbols.length > 9 && "large" },
      h("div.window", { class: this.isZoomed && "zoomed" }, frame(this.puzzle, grid)),
      h("div.keys", { onmousedown: keepFocus }, this.#pad(content), this.#tools()),
    );
  }

  /** @param {number} index @param {Content} content @param {{isConflict: boolean, isCorrected: boolean}} marks @returns {Part} */
  #square(index, { value, notes }, { isConflict, isCorrected }) {
    const { puzzle, selected } = this;
    const place = placeOf(index, puzzle);
    const chosen = selected === null ? null : placeOf(selected, puzzle);
    const chosenValue = selected === null ? EMPTY : value[selected];
    const symbol = shown(value[index], puzzle);
    /** @param {string} usual @returns {Part} */
    const note = (usual) =>
      h("i", { class: usual === chosenValue && "same" }, notes[index].includes(usual) && shown(usual, puzzle));
    // A large grid has no room to give each value a fixed spot, so its pencil marks stand side by side.
    const marks = [...USUAL_SYMBOLS.slice(0, puzzle.symbols.length)].filter(
      (usual) => puzzle.symbols.length <= 9 || notes[index]?.includes(usual),
    );
    const columns = String(Math.max(Math.ceil(Math.sqrt(marks.length)), 2));
    const pencilled = notes[index] && h("span.notes", { style: { "--note-columns": columns } }, marks.map(note));
    const classes = [
      "square",
      ...edgeClasses(index, puzzle),
      puzzle.cells[index] !== EMPTY && "given",
      (chosen?.row === place.row || chosen?.column === place.column || chosen?.box === place.box) && "peer",
      chosenValue !== EMPTY && value[index] === chosenValue && "same",
      index === selected && "selected",
      isConflict && "conflict",
      isCorrected && "corrected",
    ];
    const label = [
      say("grid.cell", place),
      symbol,
      isConflict && say("grid.conflict"),
      isCorrected && say("grid.corrected"),
    ]
      .filter(Boolean)
      .join(", ");
    const choose = () => {
      this.selected = index;
      redraw();
    };
    const props = { type: "button", class: classes, tabindex: index === (selected ?? 0) ? 0 : -1, "aria-label": label };
    return h("button", { ...props, onfocus: choose, onclick: () => this.#select(index) }, symbol || pencilled);
  }

  /** @param {Content} content @returns {Part} */
  #pad({ value }) {
    const side = this.puzzle.symbols.length;
    /** @param {string} usual @returns {Part} */
    const key = (usual) => {
      const isAllPlaced = value.split(usual).length - 1 === side;
      return button(shown(usual, this.puzzle), () => this.#enter(usual, this.isPencil), {
        class: isAllPlaced && "placed",
        disabled: this.selected === null,
      });
    };
    const columns = Math.ceil(side / Math.ceil(side / 9));
    return h(
      "div.pad",
      { class: this.isPencil && "pencil", style: { "--columns": String(columns) } },
      [...USUAL_SYMBOLS.slice(0, side)].map(key),
    );
  }

  /** @returns {Part} */
  #tools() {
    const toggleZoom = () => {
      this.isZoomed = !this.isZoomed;
      if (this.selected !== null) this.#select(this.selected);
    };
    return h(
      "div.tools",
      {},
      button(say("grid.pencil"), () => (this.isPencil = !this.isPencil), {
        "aria-pressed": String(this.isPencil),
        title: say("grid.pencilHint"),
      }),
      button(say("grid.erase"), () => this.#erase(), { disabled: this.selected === null }),
      undoButtons(this.draft),
      this.puzzle.symbols.length > 9 && button(say("grid.zoom"), toggleZoom, { "aria-pressed": String(this.isZoomed) }),
    );
  }

  /** @param {number} index @returns {void} */
  #select(index) {
    this.selected = index;
    redraw(() => {
      const square = /** @type {HTMLElement | null} */ (document.querySelector(".square.selected"));
      square?.focus({ preventScroll: true });
      square?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  /** @returns {number | null} */
  #openCell() {
    return this.selected !== null && this.puzzle.cells[this.selected] === EMPTY ? this.selected : null;
  }

  /** @param {string} usual @param {boolean} isNote @returns {void} */
  #enter(usual, isNote) {
    const index = this.#openCell();
    const { value, notes } = this.draft.content();
    if (index === null) return;
    if (!isNote) return this.draft.change({ value: value.slice(0, index) + usual + value.slice(index + 1) });
    // A value hides its cell's pencil marks, and hidden marks must not change.
    if (value[index] !== EMPTY) return;
    const marks = notes[index] ?? "";
    this.draft.change({
      notes: { ...notes, [index]: marks.includes(usual) ? marks.replace(usual, "") : marks + usual },
    });
  }

  /** Erases the value, or if there is none the pencil marks. @returns {void} */
  #erase() {
    const index = this.#openCell();
    const { value, notes } = this.draft.content();
    if (index === null) return;
    if (value[index] !== EMPTY) this.#enter(EMPTY, false);
    else if (notes[index]) this.draft.change({ notes: { ...notes, [index]: "" } });
  }

  /**
   * Returns the two-digit value that `key` completes, or null.
   * @param {string} key @param {number} time @returns {string | null}
   */
  #numberEndingIn(key, time) {
    const first = this.#firstDigit;
    const follows = first?.cell === this.selected && time - first.time < PAUSE_BETWEEN_NUMBERS_MS;
    const number = follows && /^\d$/.test(key) ? first.digit + key : null;
    const isValue = this.puzzle.inNumbers && number !== null && Number(number) <= this.puzzle.symbols.length;
    this.#firstDigit = !isValue && /^[12]$/.test(key) ? { digit: key, cell: this.selected, time } : null;
    return isValue ? number : null;
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    const { symbols } = this.puzzle;
    // Shift, or a Cyrillic layout, changes the character, so fall back on the physical key.
    const placeName = /^(?:Digit|Key)(.)$/.exec(event.code)?.[1];
    const key = /^[\w. ]/.test(event.key) ? event.key.toUpperCase() : (placeName ?? "");
    const move = MOVES[event.key];
    // People hold Shift to type a capital letter, so Shift makes a pencil mark only of a digit.
    const isNote = this.isPencil || (event.shiftKey && key !== event.key && /\d/.test(key));
    const number = this.#numberEndingIn(key, event.timeStamp);
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (key === "Y" || (key === "Z" && event.shiftKey)) this.draft.redo();
      else if (key === "Z") this.draft.undo();
      else return;
    } else if (move) {
      const { row, column } = placeOf(this.selected ?? 0, this.puzzle);
      const within = (/** @type {number} */ number) => Math.min(Math.max(number, 1), symbols.length) - 1;
      this.#select(within(row + move.rows) * symbols.length + within(column + move.columns));
    } else if (key === " ") {
      this.isPencil = !this.isPencil;
    } else if (number) {
      // The first digit was already entered on its own. If it toggled a pencil mark, toggle that back.
      if (isNote) this.#enter(number[0], true);
      this.#enter(USUAL_SYMBOLS[Number(number) - 1], isNote);
    } else if (key.length === 1 && symbols.includes(key)) {
      this.#enter(USUAL_SYMBOLS[symbols.indexOf(key)], isNote);
    } else if (ERASING_KEYS.includes(key)) {
      this.#erase();
    } else {
      return;
    }
    event.preventDefault();
    redraw();
  }
}

/** @param {Draft} draft @returns {Child} */
export function undoButtons(draft) {
  const { undo, redo } = draft.steps();
  // Use `aria-disabled`, because a button that became disabled would drop the focus.
  return [
    button(say("draft.undo"), () => draft.undo(), { "aria-disabled": String(undo.length === 0) }),
    button(say("draft.redo"), () => draft.redo(), { "aria-disabled": String(redo.length === 0) }),
  ];
}
