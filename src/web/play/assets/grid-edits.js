// What a key of the pad does to the selected cells of a grid.

import { EMPTY } from "./picture.js";

/** @import {Content} from "./draft.js" */

/** @typedef {"value" | "notes" | "centres" | "colours"} Mode What a key enters. `notes` are the corner marks. */

/** @type {Mode[]} */
export const MODES = ["value", "notes", "centres", "colours"];

/**
 * Returns the cells that can take something in this mode. A value hides its cell's marks, which must then not change.
 * @param {Content} content @param {string} givens @param {number[]} cells @param {Mode} mode @returns {number[]}
 */
function openCells({ value }, givens, cells, mode) {
  if (mode === "colours") return cells;
  return cells.filter((index) => (mode === "value" ? givens : value)[index] === EMPTY);
}

/** @param {string} value @param {number[]} cells @param {string} usual @returns {string} */
const withValues = (value, cells, usual) =>
  [...value].map((own, index) => (cells.includes(index) ? usual : own)).join("");

/**
 * Enters a value, or toggles a mark or a colour: it is taken off only if all the cells have it.
 * @param {Content} content @param {string} givens @param {number[]} selected @param {Mode} mode @param {string} usual
 * @returns {Content}
 */
export function entered(content, givens, selected, mode, usual) {
  const cells = openCells(content, givens, selected, mode);
  if (mode === "value") return { ...content, value: withValues(content.value, cells, usual) };
  const marks = { ...content[mode] };
  const isInAll = cells.every((index) => marks[index]?.includes(usual));
  for (const index of cells) {
    const others = (marks[index] ?? "").replace(usual, "");
    marks[index] = isInAll ? others : [...others, usual].sort().join("");
  }
  return cells.length ? { ...content, [mode]: marks } : content;
}

/**
 * Erases what the mode enters. If the cells have none of that, erases the first other thing that they have.
 * @param {Content} content @param {string} givens @param {number[]} selected @param {Mode} preferred @returns {Content}
 */
export function erased(content, givens, selected, preferred) {
  for (const mode of [preferred, ...MODES]) {
    const has = (/** @type {number} */ index) =>
      mode === "value" ? content.value[index] !== EMPTY : content[mode]?.[index];
    const cells = openCells(content, givens, selected, mode).filter(has);
    if (cells.length === 0) continue;
    if (mode === "value") return { ...content, value: withValues(content.value, cells, EMPTY) };
    return { ...content, [mode]: { ...content[mode], ...Object.fromEntries(cells.map((index) => [index, ""])) } };
  }
  return content;
}
