// Offers to carry over work from a puzzle that the jury has since corrected, such as by adding a missing clue.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { EMPTY } from "./picture.js";
import { keysFrom } from "./storage.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */

/** The share of the givens that two puzzles must agree on, for one to be a correction of the other. */
const MIN_LIKENESS = 0.6;

/** @param {string} one @param {string} other @returns {number} */
function likeness(one, other) {
  if (one.length !== other.length) return 0;
  const givenInEither = [...one].flatMap((cell, index) => (cell + other[index] === EMPTY + EMPTY ? [] : [index]));
  // Many variants have no givens.
  if (givenInEither.length === 0) return 1;
  return givenInEither.filter((index) => one[index] === other[index]).length / givenInEither.length;
}

/**
 * @param {Draft} draft The draft of the puzzle that is shown.
 * @param {string} prefix The start of the keys of the problem's grids. The puzzle's cells are the next word.
 * @param {Draft[]} current The drafts of the problem's current tests.
 * @returns {Child}
 */
export function earlierWorkOffer(draft, prefix, current) {
  if (draft.exists()) return null;
  const [closest] = keysFrom(prefix)
    .filter((key) => !current.some((other) => other.key === key))
    .map((key) => new Draft(key, key.slice(prefix.length).split(" ")[0]))
    .filter((earlier) => likeness(earlier.blank, draft.blank) >= MIN_LIKENESS)
    .sort((a, b) => likeness(b.blank, draft.blank) - likeness(a.blank, draft.blank));
  if (!closest) return null;
  const bringOver = () => {
    const { value, notes } = closest.content();
    const isOpenInBoth = (/** @type {number} */ index) =>
      draft.blank[index] === EMPTY && closest.blank[index] === EMPTY;
    draft.change({
      value: [...draft.blank].map((cell, index) => (isOpenInBoth(index) ? value[index] : cell)).join(""),
      notes,
    });
  };
  return h(
    "div.line.problem-note",
    { id: "earlier-work" },
    say("earlier.offer"),
    button(say("earlier.button"), bringOver),
  );
}
