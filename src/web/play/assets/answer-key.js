// The answer key, which somebody who has solved on paper types in place of the whole grid.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./page.js";
import { EMPTY, markedLines, markedPicture, ownSymbol } from "./picture.js";
import { readText, writeText } from "./storage.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Session} from "./session.js" */
/** @import {Puzzle} from "./types.js" */

/**
 * The storage key of the choice between grid and answer key, shared by all problems. No problem id starts with `#`.
 * @param {Session} session @returns {string}
 */
const choiceKey = (session) => `${session.workPrefix}#entry`;

/** @param {Session} session @returns {boolean} */
export const prefersKeys = (session) => readText(choiceKey(session)) === "key";

/** @param {Session} session @returns {Part} */
export function entrySwitch(session) {
  /** @param {string} name @returns {Part} */
  const choice = (name) =>
    button(say(`key.as.${name}`), () => writeText(choiceKey(session), name), {
      "aria-pressed": String((name === "key") === prefersKeys(session)),
    });
  return h("div.switch.mode", { role: "group" }, ["grid", "key"].map(choice));
}

/**
 * Splits an answer key into its values, as the judge does.
 * @param {string} text @param {Puzzle} puzzle @returns {string[]}
 */
function valuesIn(text, puzzle) {
  const words =
    text
      .normalize("NFKC")
      .toUpperCase()
      .match(/[^\s,、;/|"'`-]+/g) ?? [];
  const hasNumbers =
    puzzle.symbols.length > 9 && words.length > markedLines(puzzle).length && words.every((word) => word.length <= 2);
  return hasNumbers ? words : [...words.join("")];
}

/**
 * Finds the first marked line whose values contradict a given, as when two lines are swapped.
 * @param {string[]} values @param {Puzzle} puzzle @returns {{letter: string} | undefined}
 */
function lineAgainstGivens(values, puzzle) {
  const side = puzzle.symbols.length;
  const firstNumber = puzzle.symbols.startsWith("0") ? 0 : 1;
  return markedLines(puzzle).find(({ kind, number }, line) =>
    values.slice(line * side, (line + 1) * side).some((value, place) => {
      const given = puzzle.cells[kind === "row" ? (number - 1) * side + place : place * side + number - 1];
      if (given === EMPTY) return false;
      const symbol = ownSymbol(given, puzzle);
      return value !== symbol && Number(value) !== puzzle.symbols.indexOf(symbol) + firstNumber;
    }),
  );
}

/** Says why the key must be wrong, if the page can tell. @param {string} text @param {Puzzle} puzzle @returns {string | null} */
export function keyFault(text, puzzle) {
  const values = valuesIn(text, puzzle);
  const lines = markedLines(puzzle);
  const side = puzzle.symbols.length;
  // The judge refuses a key of another length at no cost, and takes a whole board too.
  if (values.length !== lines.length * side) return null;
  const againstGivens = lineAgainstGivens(values, puzzle);
  if (againstGivens) return say("key.againstGivens", againstGivens);
  const withRepeat = lines.find((_, line) => new Set(values.slice(line * side, (line + 1) * side)).size < side);
  return withRepeat ? say("key.repeats", withRepeat) : null;
}

/** @param {Draft} draft @param {Puzzle} puzzle @returns {Child} */
export function keyField(draft, puzzle) {
  const lines = markedLines(puzzle);
  const { value } = draft.content();
  /** @param {InputEvent} event @returns {void} */
  const oninput = (event) => {
    draft.type(/** @type {HTMLInputElement} */ (event.target).value);
    redraw();
  };
  /** @param {KeyboardEvent} event @returns {void} */
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Otherwise the same keystroke would also press a button in the dialog that submitting may open.
    event.preventDefault();
    document.getElementById("submit")?.click();
  };
  const values = valuesIn(value, puzzle);
  const needed = lines.length * puzzle.symbols.length;
  const fault = keyFault(value, puzzle);
  const names = lines.map(({ letter, name }) => `${letter}: ${name}`).join("; ");
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const inputmode = /^\d+$/.test(puzzle.symbols) ? "numeric" : "text";
  return [
    h(
      "label.field",
      {},
      h("span", {}, say("key.label"), " ", h("span.soft", {}, names)),
      h("input", { id: "answer-key", type: "text", value, inputmode, oninput, onkeydown, ...plain }),
    ),
    h(
      "p.soft",
      { id: "key-count" },
      say("key.count", { typed: values.length, needed }),
      " ",
      say(puzzle.inNumbers ? "key.howWithNumbers" : "key.how"),
    ),
    fault && h("p.problem-note", { id: "key-doubt" }, fault),
    markedPicture(puzzle),
  ];
}
