// Draws a read-only sudoku grid.

import { h } from "./dom.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Caption, Place, Puzzle} from "./types.js" */

/** Boards are stored in these symbols, so that saved work survives a change of the test's own symbols. */
export const USUAL_SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
export const EMPTY = ".";

/**
 * Converts a usual symbol to the test's own, or to "" for an empty cell.
 * @param {string} usual @param {Puzzle} puzzle @returns {string}
 */
export const ownSymbol = (usual, puzzle) => puzzle.symbols[USUAL_SYMBOLS.indexOf(usual)] ?? "";

/** @param {string} usual @param {Puzzle} puzzle @returns {string} */
export const shown = (usual, puzzle) =>
  puzzle.inNumbers && usual !== EMPTY ? String(USUAL_SYMBOLS.indexOf(usual) + 1) : ownSymbol(usual, puzzle);

/** @param {string} cells @returns {number} */
export const emptyCount = (cells) => cells.split(EMPTY).length - 1;

/** @param {number} index @param {Puzzle} puzzle @returns {{row: number, column: number, box: number}} */
export function placeOf(index, { symbols, boxRows, boxColumns }) {
  const row = Math.floor(index / symbols.length);
  const column = index % symbols.length;
  return {
    row: row + 1,
    column: column + 1,
    box: Math.floor(row / boxRows) * boxRows + Math.floor(column / boxColumns) + 1,
  };
}

/** @param {number} index @param {Puzzle} puzzle @returns {(string | false)[]} */
export function edgeClasses(index, puzzle) {
  const { row, column } = placeOf(index, puzzle);
  return [(column - 1) % puzzle.boxColumns === 0 && "box-left", (row - 1) % puzzle.boxRows === 0 && "box-top"];
}

/** @param {Puzzle} puzzle @returns {Record<string, string>} */
export const sizes = ({ symbols, variant }) => ({
  "--side": String(symbols.length),
  "--margin": String(variant?.margin ?? 0),
  "--note-columns": String(Math.ceil(Math.sqrt(symbols.length))),
});

/** Frames a grid. A variant's cells lie over its drawing. @param {Puzzle} puzzle @param {Child} grid @returns {Part} */
export function frame({ variant }, grid) {
  return h(
    "div.frame",
    { class: variant && "variant" },
    variant && h("div.drawing", { html: variant.svg, "aria-hidden": "true" }),
    grid,
  );
}

/**
 * Lists a variant's rules in words, followed by its setter's caption.
 * @param {Puzzle} puzzle @param {Caption | null} caption @returns {Child}
 */
export function rules({ variant }, caption = null) {
  if (!variant && !caption) return null;
  const credit = [caption?.title, caption?.author && say("variant.by", { author: caption.author })]
    .filter(Boolean)
    .join(", ");
  /** @param {string} rule @returns {Child} */
  const mark = (rule) => variant?.letters[rule] && [" ", say("variant.letter", { letter: variant.letters[rule] })];
  const listed = (variant?.rules ?? []).map((rule) => h("li", {}, say(`rule.${rule}`), mark(rule)));
  return h(
    "div.rules",
    {},
    listed.length > 0 && h("ul", {}, listed),
    credit && h("p.text.soft", {}, credit),
    caption?.ruleset && h("p.text.ruleset", {}, caption.ruleset),
  );
}

/** @param {Place} place @param {Puzzle} puzzle @returns {number} */
export const indexOfPlace = ({ row, column }, puzzle) => (row - 1) * puzzle.symbols.length + column - 1;

/**
 * Draws the puzzle, or a board whose `cells` fill it in.
 * @param {Puzzle} puzzle @param {{cells?: string, wrong?: number[], arrows?: Part[]}} extras `wrong` are indexes of cells.
 * @returns {Part}
 */
export function picture(puzzle, { cells: values = puzzle.cells, wrong = [], arrows = [] } = {}) {
  const cells = [...values].map((usual, index) =>
    h(
      "div.square",
      {
        class: [
          ...edgeClasses(index, puzzle),
          puzzle.cells[index] === usual && "given",
          wrong.includes(index) && "conflict",
        ],
      },
      shown(usual, puzzle),
    ),
  );
  const props = { style: sizes(puzzle), class: arrows.length > 0 && "with-arrows" };
  return h("div.puzzle", props, frame(puzzle, [h("div.grid", {}, cells), arrows]));
}

/**
 * Returns the rows and columns of the puzzle's answer key, in order.
 * @param {Puzzle} puzzle @returns {{letter: string, kind: string, number: number, name: string}[]}
 */
export function markedLines({ symbols, markedRows = [], markedColumns = [] }) {
  const letters = symbols.includes("A") ? "UVWXYZ" : "ABCDEF";
  const rows = markedRows.map((number) => ({ kind: "row", number }));
  const columns = markedColumns.map((number) => ({ kind: "column", number }));
  return [...rows, ...columns].map((line, index) => ({
    ...line,
    letter: letters[index],
    name: say(`key.${line.kind}`, line),
  }));
}

/** Draws the puzzle with an arrow at each line of its answer key. @param {Puzzle} puzzle @param {string} cells @returns {Part} */
export function markedPicture(puzzle, cells = puzzle.cells) {
  const arrows = markedLines(puzzle).map(({ letter, kind, number }) =>
    h(
      "div.arrow",
      { class: kind, style: { "--number": String(number) } },
      letter,
      h("svg", { viewBox: "0 0 10 10" }, h("path", { d: "M0 3.8H4V1L10 5 4 9V6.2H0Z" })),
    ),
  );
  return picture(puzzle, { cells, arrows });
}
