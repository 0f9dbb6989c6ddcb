// Carries a contestant's work over to a test that the jury has corrected, such as by adding a missing clue.
//
// The browser remembers which drafts the last revision of the tests had. So work always comes from the version that
// was shown last, also when a correction is taken back.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { EMPTY } from "./picture.js";
import { read, remove, write } from "./storage.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Content} from "./draft.js" */

/**
 * A test's drafts are for its grid, its answer key, or a typed answer. `givens` are empty if it has no puzzle.
 * @typedef {{key: string, kind: string, number: number, givens: string}} Slot `kind` has a key's marked lines too.
 */

/** The share of the givens that two puzzles must agree on, for one to be a correction of the other. */
const MIN_LIKENESS = 0.6;

/** @param {Slot} old @param {Slot} slot @returns {number} */
function likeness(old, slot) {
  if (old.kind !== slot.kind || old.givens.length !== slot.givens.length) return 0;
  const indexes = [...old.givens].flatMap((cell, index) =>
    cell + slot.givens[index] === EMPTY + EMPTY ? [] : [index],
  );
  // Many variants have no givens, and a text has none.
  if (indexes.length === 0) return old.number === slot.number ? 1 : slot.givens ? MIN_LIKENESS : 0;
  return indexes.filter((index) => old.givens[index] === slot.givens[index]).length / indexes.length;
}

/** @param {Slot} slot @returns {Draft} */
export const draftOf = ({ key, kind, givens }) => new Draft(key, kind === "grid" ? givens : "");

/** @param {Draft} draft @returns {string} */
const noteKey = (draft) => `${draft.key} carried`;

/** @param {Slot} old @param {Slot} slot @returns {void} */
function carry(old, slot) {
  const draft = draftOf(slot);
  const own = draft.content().value;
  /** A cell that was a given gets what it held before that. @param {Content} content @returns {Content} */
  const refit = ({ value, notes }) => {
    const isOpenInBoth = (/** @type {number} */ index) => old.givens[index] + slot.givens[index] === EMPTY + EMPTY;
    return { value: [...own].map((cell, index) => (isOpenInBoth(index) ? value[index] : cell)).join(""), notes };
  };
  draft.continueFrom(draftOf(old), slot.kind === "grid" ? refit : (content) => content);
  write(
    noteKey(draft),
    [...slot.givens].flatMap((cell, index) => (cell === old.givens[index] ? [] : [index])),
  );
}

/**
 * Call this before the drafts of a revision are shown.
 * @param {string} prefix Of the problem's storage keys. @param {number} revision @param {() => Slot[]} listSlots @returns {void}
 */
export function followTests(prefix, revision, listSlots) {
  // Another tab may still have an earlier revision, and must not carry work back to it.
  if (revision <= read(`${prefix}revision`, 0)) return;
  const oldSlots = read(`${prefix}slots`, /** @type {Slot[]} */ ([]));
  const slots = listSlots();
  const [oldKeys, keys] = [oldSlots, slots].map((list) => new Set(list.map(({ key }) => key)));
  const fresh = new Set(slots.filter(({ key }) => !oldKeys.has(key)));
  for (const old of oldSlots.filter((old) => !keys.has(old.key) && draftOf(old).exists())) {
    const rated = [...fresh].map((slot) => ({ slot, share: likeness(old, slot) }));
    const [closest] = rated.filter(({ share }) => share >= MIN_LIKENESS).sort((a, b) => b.share - a.share);
    if (!closest) continue;
    fresh.delete(closest.slot);
    carry(old, closest.slot);
  }
  write(`${prefix}slots`, slots);
  write(`${prefix}revision`, revision);
}

/** Returns the indexes of the cells that the jury changed, until the note is dismissed. @param {Draft} draft @returns {number[]} */
export const correctedCells = (draft) => read(noteKey(draft), []);

/** @param {Draft} draft @returns {Child} */
export function carriedNote(draft) {
  const cells = read(noteKey(draft), /** @type {number[] | null} */ (null));
  if (!cells) return null;
  const text = say(draft.blank && cells.length ? "carried.grid" : "carried.answer");
  return h(
    "div.line.problem-note",
    { id: "carried" },
    text,
    button(say("play.gotIt"), () => remove(noteKey(draft))),
  );
}
