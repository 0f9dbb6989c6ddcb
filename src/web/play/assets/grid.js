// A sudoku grid, to fill in by keyboard or by touch. The keys are SudokuPad's.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { MODES, entered, erased } from "./grid-edits.js";
import { COLOURS, marksInWords, pencilMarks, wedges } from "./grid-marks.js";
import { redraw } from "./page.js";
import { EMPTY, USUAL_SYMBOLS, edgeClasses, frame, ownSymbol, placeOf, shown, sizes } from "./picture.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Content, Draft} from "./draft.js" */
/** @import {Mode} from "./grid-edits.js" */
/** @import {Puzzle} from "./types.js" */

/** Two digits that are typed within this time make one number. */
const PAUSE_BETWEEN_NUMBERS_MS = 1200;
const ERASING_KEYS = ["BACKSPACE", "DELETE", "0", "."];
/** The key for each of `MODES`. */
const MODE_KEYS = ["Z", "X", "C", "V"];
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
  /** The indexes of the selected cells. The last has the focus. @type {number[]} */
  selected = [];
  /** @type {Mode} */
  mode = "value";
  /** Whether a tap adds to the selection, as a click with Ctrl does. */
  isSelectingSeveral = false;
  isZoomed = false;
  /** What a drag does to the cells that it crosses. @type {"add" | "remove" | null} */
  #drag = null;
  /** Whether the last press has selected already, so that its click must not. */
  #hasPointed = false;
  /**
   * The last digit typed, if it may start a two-digit number, and the content before it.
   * @type {{digit: string, mode: Mode, selected: number[], time: number, before: Content} | null}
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
        class: this.isSelectingSeveral && "selecting",
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#dragOver(event),
      },
      squares,
    );
    // A click on the pad leaves the focus in the grid, so the keys go on working.
    const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
    return h(
      "div.puzzle.editor",
      { style: sizes(this.puzzle), class: this.puzzle.symbols.length > 9 && "large" },
      h("div.window", { class: this.isZoomed && "zoomed" }, frame(this.puzzle, grid)),
      h("div.keys", { onmousedown: keepFocus }, this.#pad(content), this.#modes(), this.#tools()),
    );
  }

  /** @param {number} index @param {Content} content @param {{isConflict: boolean, isCorrected: boolean}} marks @returns {Part} */
  #square(index, content, { isConflict, isCorrected }) {
    const { puzzle, selected } = this;
    const { value } = content;
    const place = placeOf(index, puzzle);
    const chosen = selected.length === 1 ? placeOf(selected[0], puzzle) : null;
    const chosenValue = chosen ? value[selected[0]] : EMPTY;
    const symbol = shown(value[index], puzzle);
    const classes = [
      "square",
      ...edgeClasses(index, puzzle),
      puzzle.cells[index] !== EMPTY && "given",
      (chosen?.row === place.row || chosen?.column === place.column || chosen?.box === place.box) && "peer",
      chosenValue !== EMPTY && value[index] === chosenValue && "same",
      selected.includes(index) && "selected",
      isConflict && "conflict",
      isCorrected && "corrected",
    ];
    const label = [
      say("grid.cell", place),
      symbol,
      ...marksInWords(index, symbol ? { ...content, notes: {}, centres: {} } : content, puzzle),
      isConflict && say("grid.conflict"),
      isCorrected && say("grid.corrected"),
    ];
    const props = {
      type: "button",
      class: classes,
      style: { "--colours": wedges(content.colours?.[index] ?? "") },
      tabindex: index === this.#cursor() ? 0 : -1,
      "aria-label": label.filter(Boolean).join(", "),
      "data-cell": index,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#point(index, event),
      // The Tab key and a screen reader come to a cell with no pointer.
      onfocus: () => selected.length === 0 && !this.#hasPointed && this.#select([index]),
      onclick: (/** @type {MouseEvent} */ event) => (!this.#hasPointed || event.detail === 0) && this.#select([index]),
    };
    return h("button", props, symbol || pencilMarks(index, content, puzzle, chosenValue));
  }

  /** @param {Content} content @returns {Part} */
  #pad({ value }) {
    const side = this.puzzle.symbols.length;
    const disabled = this.selected.length === 0;
    /** @param {string} usual @param {number} place @returns {Part} */
    const key = (usual, place) => {
      const enter = () => this.#enter(usual, this.mode);
      if (this.mode === "colours")
        return button(usual, enter, { disabled, style: { background: COLOURS[place] }, key: `colour ${usual}` });
      const isAllPlaced = value.split(usual).length - 1 === side;
      return button(shown(usual, this.puzzle), enter, { class: isAllPlaced && "placed", disabled });
    };
    const count = this.mode === "colours" ? COLOURS.length : side;
    const columns = Math.ceil(count / Math.ceil(count / 9));
    return h(
      "div.pad",
      { class: `for-${this.mode}`, style: { "--columns": String(columns) } },
      [...USUAL_SYMBOLS.slice(0, count)].map(key),
    );
  }

  /** @returns {Part} */
  #modes() {
    /** @param {Mode} mode @returns {Part} */
    const choice = (mode) =>
      button(say(`grid.${mode}`), () => (this.mode = mode), {
        "aria-pressed": String(this.mode === mode),
        title: say(`grid.${mode}Hint`),
      });
    return h("div.tools.modes", {}, MODES.map(choice));
  }

  /** @returns {Part} */
  #tools() {
    const toggleZoom = () => {
      this.isZoomed = !this.isZoomed;
      this.#select(this.selected);
    };
    const toggleSeveral = () => (this.isSelectingSeveral = !this.isSelectingSeveral);
    return h(
      "div.tools.actions",
      {},
      button(say("grid.several"), toggleSeveral, {
        "aria-pressed": String(this.isSelectingSeveral),
        title: say("grid.severalHint"),
      }),
      button(say("grid.erase"), () => this.#erase(this.mode), { disabled: this.selected.length === 0 }),
      undoButtons(this.draft),
      this.puzzle.symbols.length > 9 && button(say("grid.zoom"), toggleZoom, { "aria-pressed": String(this.isZoomed) }),
    );
  }

  /** @returns {number} */
  #cursor() {
    return this.selected.at(-1) ?? 0;
  }

  /** @param {number} index @returns {number[]} */
  #selectedBut(index) {
    return this.selected.filter((other) => other !== index);
  }

  /** @param {number[]} cells @returns {void} */
  #select(cells) {
    this.selected = cells;
    redraw(() => {
      if (this.selected.length === 0) return;
      const square = /** @type {HTMLElement | null} */ (document.querySelector(`[data-cell="${this.#cursor()}"]`));
      square?.focus({ preventScroll: true });
      square?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  /** @param {number} index @param {PointerEvent} event @returns {void} */
  #point(index, event) {
    const isAdding = this.isSelectingSeveral || event.shiftKey || event.ctrlKey || event.metaKey;
    // A finger may be scrolling the page, so it selects only by the click that follows a tap.
    this.#hasPointed = event.button === 0 && (event.pointerType !== "touch" || isAdding);
    if (!this.#hasPointed) return;
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.#drag = null), { once: true });
    this.#drag = isAdding && this.selected.includes(index) ? "remove" : "add";
    if (!isAdding) this.selected = [];
    this.#cross(index);
  }

  /** @param {PointerEvent} event @returns {void} */
  #dragOver({ buttons, clientX, clientY }) {
    const square = document.elementFromPoint(clientX, clientY);
    if (this.#drag === null || buttons !== 1 || !(square instanceof HTMLElement) || !square.dataset.cell) return;
    // Only a cell's middle counts, so that a diagonal drag takes no neighbours.
    const { x, y, width } = square.getBoundingClientRect();
    const isNearMiddle = Math.hypot(clientX - x - width / 2, clientY - y - width / 2) < 0.48 * width;
    if (isNearMiddle) this.#cross(Number(square.dataset.cell));
  }

  /** @param {number} index @returns {void} */
  #cross(index) {
    if (this.#drag === "remove" && this.selected.includes(index)) this.selected = this.#selectedBut(index);
    else if (this.#drag === "add" && !this.selected.includes(index)) this.selected = [...this.selected, index];
    else return;
    redraw();
  }

  /** @param {string} usual @param {Mode} mode @param {Content} before @returns {void} */
  #enter(usual, mode, before = this.draft.content()) {
    this.draft.change(entered(before, this.puzzle.cells, this.selected, mode, usual));
  }

  /** @param {Mode} mode @returns {void} */
  #erase(mode) {
    this.draft.change(erased(this.draft.content(), this.puzzle.cells, this.selected, mode));
  }

  /**
   * Enters the value or the colour that `key` stands for. Returns false if it stands for none.
   * @param {string} key @param {Mode} mode @param {number} time @returns {boolean}
   */
  #type(key, mode, time) {
    const { symbols, inNumbers } = this.puzzle;
    const [first, before] = [this.#firstDigit, this.draft.content()];
    const follows =
      first?.selected === this.selected && first.mode === mode && time - first.time < PAUSE_BETWEEN_NUMBERS_MS;
    const number = first && follows && /^\d$/.test(key) ? Number(first.digit + key) : Infinity;
    this.#firstDigit = null;
    if (mode === "colours") {
      if (!/^[1-9]$/.test(key)) return false;
      this.#enter(key, mode);
    } else if (first && inNumbers && number <= symbols.length) {
      this.#enter(USUAL_SYMBOLS[number - 1], mode, { centres: {}, ...first.before });
    } else if (key.length === 1 && symbols.includes(key)) {
      if (/^[12]$/.test(key)) this.#firstDigit = { digit: key, mode, selected: this.selected, time, before };
      this.#enter(USUAL_SYMBOLS[symbols.indexOf(key)], mode);
    } else {
      return false;
    }
    return true;
  }

  /** @param {{rows: number, columns: number}} move @param {boolean} isAdding @returns {void} */
  #move({ rows, columns }, isAdding) {
    const side = this.puzzle.symbols.length;
    const { row, column } = placeOf(this.#cursor(), this.puzzle);
    const within = (/** @type {number} */ number) => Math.min(Math.max(number, 1), side) - 1;
    const index = within(row + rows) * side + within(column + columns);
    this.#select(isAdding ? [...this.#selectedBut(index), index] : [index]);
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #press(event) {
    if (event.altKey) return;
    // Shift, or a Cyrillic layout, changes the character, so fall back on the physical key.
    const placeName = /^(?:Digit|Key)(.)$/.exec(event.code)?.[1];
    const isReadable = /^[a-z\d. ]/i.test(event.key) && event.key !== "Dead";
    const key = isReadable ? event.key.toUpperCase() : (placeName ?? "");
    const hasControl = event.ctrlKey || event.metaKey;
    const move = MOVES[event.key];
    // Shift also types capital letters, and on some layouts the digits. It makes a mark only where it does neither.
    const hasShift = event.shiftKey && (/\d/.test(key) ? key !== event.key || hasControl : key.length > 1);
    const mode = hasControl ? (hasShift ? "colours" : "centres") : hasShift ? "notes" : this.mode;
    if (move) {
      this.#move(move, hasControl || event.shiftKey);
    } else if (hasControl && /^[A-Z]$/.test(key)) {
      if (key === "Y" || (key === "Z" && event.shiftKey)) this.draft.redo();
      else if (key === "Z") this.draft.undo();
      else if (key === "A")
        this.#select(
          [...[...this.puzzle.cells].keys()].filter((index) => index !== this.#cursor()).concat(this.#cursor()),
        );
      else return;
    } else if (key === " ") {
      this.mode = MODES[(MODES.indexOf(this.mode) + 1) % MODES.length];
    } else if (key === "ESCAPE") {
      this.#select(this.selected.slice(-1));
    } else if (!this.#type(key, mode, event.timeStamp)) {
      if (MODE_KEYS.includes(key)) this.mode = MODES[MODE_KEYS.indexOf(key)];
      // Ctrl+0 resets the browser's zoom.
      else if (ERASING_KEYS.includes(key) && !(hasControl && key === "0")) this.#erase(mode);
      else return;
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
