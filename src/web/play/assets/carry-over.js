// Carries a contestant's work over to a test that the jury has corrected, such as by adding a missing clue.
//
// The browser remembers which drafts the last revision of the tests had. So work always comes from the version that
// was shown last, also when a correction is taken back.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { EMPTY } from "./picture.js";
import { read, readText, remove, write } from "./storage.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Content} from "./draft.js" */

/**
 * A test's drafts are for its grid, its answer key, or a typed answer. `kind` says which, and `lines` are a key's.
 * `givens` are empty if the test has no puzzle, and `sample` is from `sampleOf`.
 * @typedef {{key: string, kind: string, number: number, givens: string, lines: string, sample: string}} Slot
 * @typedef {{cells: number[], message: string}} Note `cells` are the indexes of those that the jury changed.
 * @typedef {{old: Slot, slot: Slot, work: string | null}} Carried `work` is what the old draft held then.
 */

/** The share of a test that must stay the same, for another test to be its correction. */
const MIN_LIKENESS = 0.6;
/** Puzzles with fewer givens are compared by their texts, which hold their constraints. */
const MIN_TELLING_GIVENS = 8;
const SAMPLED_CHARS_PER_END = 300;

/** Returns the two ends of a test's input, which are stored to recognise its correction. @param {string} input @returns {string} */
export const sampleOf = (input) =>
  input.slice(0, SAMPLED_CHARS_PER_END) + input.slice(SAMPLED_CHARS_PER_END).slice(-SAMPLED_CHARS_PER_END);

/** @param {Slot} slot @returns {Set<string>} */
const givensOf = ({ givens }) =>
  new Set([...givens].flatMap((cell, index) => (cell === EMPTY ? [] : `${index} ${cell}`)));

/** Returns each run of three characters. @param {Slot} slot @returns {Set<string>} */
const piecesOf = ({ sample }) => new Set([...sample].map((_, index) => sample.slice(index, index + 3)));

/** @param {Slot} old @param {Slot} slot @returns {number} */
function likeness(old, slot) {
  if (old.kind !== slot.kind || old.givens.length !== slot.givens.length) return 0;
  const hasGivens = [old, slot].every((one) => givensOf(one).size >= MIN_TELLING_GIVENS);
  const [fewer, more] = [old, slot].map(hasGivens ? givensOf : piecesOf).sort((a, b) => a.size - b.size);
  return [...fewer].filter((part) => more.has(part)).length / (fewer.size || 1);
}

/** Pairs the drafts of tests that are gone with new tests, the most alike first. @param {Slot[]} gone @param {Slot[]} fresh @returns {Carried[]} */
function pair(gone, fresh) {
  // A short text may have little left of itself, so one that alone takes another's place is its correction.
  const isLoneText = gone.length === 1 && fresh.length === 1 && gone[0].kind === "typed";
  const worked = gone.filter((old) => draftOf(old).exists());
  const rated = worked.flatMap((old) => fresh.map((slot) => ({ old, slot, share: likeness(old, slot) })));
  const distance = (/** @type {{old: Slot, slot: Slot}} */ { old, slot }) => Math.abs(old.number - slot.number);
  /** @type {Carried[]} */
  const pairs = [];
  for (const { old, slot, share } of rated.sort((a, b) => b.share - a.share || distance(a) - distance(b))) {
    const isTaken = pairs.some((taken) => taken.old === old || taken.slot === slot);
    if (!isTaken && (share >= MIN_LIKENESS || isLoneText)) pairs.push({ old, slot, work: null });
  }
  return pairs;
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
  const refit = ({ value, ...marks }) => {
    const isOpenInBoth = (/** @type {number} */ index) => old.givens[index] + slot.givens[index] === EMPTY + EMPTY;
    return { value: [...own].map((cell, index) => (isOpenInBoth(index) ? value[index] : cell)).join(""), ...marks };
  };
  draft.continueFrom(draftOf(old), slot.kind === "grid" ? refit : (content) => content);
  const cells = [...slot.givens].flatMap((cell, index) => (cell === old.givens[index] ? [] : [index]));
  const aboutWork = slot.kind === "grid" && cells.length ? "carried.grid" : "carried.answer";
  write(noteKey(draft), { cells, message: old.lines === slot.lines ? aboutWork : "carried.lines" });
}

/**
 * Call this before the drafts of a revision are shown.
 * @param {string} prefix Of the problem's storage keys. @param {number} revision @param {() => Slot[]} listSlots @returns {void}
 */
export function followTests(prefix, revision, listSlots) {
  // Another tab may still have an earlier revision, and must not carry work back to it.
  if (revision > read(`${prefix}revision`, 0)) {
    const oldSlots = read(`${prefix}slots`, /** @type {Slot[]} */ ([]));
    const slots = listSlots();
    const [oldKeys, keys] = [oldSlots, slots].map((list) => new Set(list.map(({ key }) => key)));
    write(
      `${prefix}carried`,
      pair(
        oldSlots.filter(({ key }) => !keys.has(key)),
        slots.filter(({ key }) => !oldKeys.has(key)),
      ),
    );
    write(`${prefix}slots`, slots);
    write(`${prefix}revision`, revision);
  }
  // Such a tab may also go on with the old draft, which is then carried over again.
  const pairs = read(`${prefix}carried`, /** @type {Carried[]} */ ([]));
  for (const one of pairs.filter(({ old, work }) => readText(old.key) !== work)) {
    carry(one.old, one.slot);
    one.work = readText(one.old.key);
    write(`${prefix}carried`, pairs);
  }
}

/** @param {Draft} draft @returns {Note | null} */
const noteOf = (draft) => read(noteKey(draft), null);

/** Returns the indexes of the cells that the jury changed, until the note is dismissed. @param {Draft} draft @returns {number[]} */
export const correctedCells = (draft) => noteOf(draft)?.cells ?? [];

/** @param {Draft} draft @returns {Child} */
export function carriedNote(draft) {
  const note = noteOf(draft);
  if (!note) return null;
  return h(
    "div.line.problem-note",
    { id: "carried" },
    say(note.message),
    button(say("play.gotIt"), () => remove(noteKey(draft))),
  );
}
