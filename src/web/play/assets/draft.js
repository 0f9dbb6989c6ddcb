// A contestant's answer to one test, or their program, with its undo history.
//
// The browser's storage holds the only copy, and each change is made to what is there now. So two tabs work on the same
// answer, and neither overwrites the other.

import { EXPENDABLE, read, readText, write } from "./storage.js";

/**
 * A grid has corner marks (`notes`), centre marks and colours, each by the cell's index.
 * @typedef {Record<number, string>} Marks
 * @typedef {{value: string, notes: Marks, centres?: Marks, colours?: Marks}} Content
 * @typedef {{undo: Content[], redo: Content[], isTyping: boolean}} Steps
 */

const MAX_STEPS = 200;
/** Caps the size of the undo history. The latest step is kept whatever its size. */
const MAX_CHARS_OF_STEPS = 200_000;
const PAUSE_BETWEEN_RUNS_MS = 2000;

let lastTypedAt = -Infinity;

export class Draft {
  /** @param {string} key @param {string} blank The value before any work. */
  constructor(key, blank) {
    this.key = key;
    this.blank = blank;
  }

  /** Whether any work has been done on this draft. @returns {boolean} */
  exists() {
    return readText(this.key) !== null;
  }

  /** @returns {Content} */
  content() {
    return read(this.key, { value: this.blank, notes: {} });
  }

  /** @returns {Steps} */
  steps() {
    return read(EXPENDABLE + this.key, /** @type {Steps} */ ({ undo: [], redo: [], isTyping: false }));
  }

  /** Makes a step that can be undone. @param {Partial<Content>} changes @returns {void} */
  change(changes) {
    const before = this.content();
    const after = { ...before, ...changes };
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    this.#keep(after, { undo: [...this.steps().undo, before], redo: [], isTyping: false });
  }

  /**
   * Records typing. A run of typing is one undo step, which ends at a pause or on typing over a selection.
   * @param {string} value @returns {void}
   */
  type(value) {
    const before = this.content();
    const steps = this.steps();
    const goesOn = performance.now() - lastTypedAt < PAUSE_BETWEEN_RUNS_MS && value.length >= before.value.length - 1;
    lastTypedAt = performance.now();
    if (steps.isTyping && goesOn) write(this.key, { ...before, value });
    else this.#keep({ ...before, value }, { undo: [...steps.undo, before], redo: [], isTyping: true });
  }

  /**
   * Takes over the content and the steps of `earlier`. Undoing all of them leads back to what this draft held.
   * @param {Draft} earlier @param {(content: Content) => Content} refit @returns {void}
   */
  continueFrom(earlier, refit) {
    const undo = [...(this.exists() ? [this.content()] : []), ...earlier.steps().undo.map(refit)];
    this.#keep(refit(earlier.content()), { undo, redo: [], isTyping: false });
  }

  /** @returns {void} */
  undo() {
    const { undo, redo } = this.steps();
    const earlier = undo.pop();
    if (earlier) this.#keep(earlier, { undo, redo: [...redo, this.content()], isTyping: false });
  }

  /** @returns {void} */
  redo() {
    const { undo, redo } = this.steps();
    const later = redo.pop();
    if (later) this.#keep(later, { undo: [...undo, this.content()], redo, isTyping: false });
  }

  /** @param {Content} content @param {Steps} steps @returns {void} */
  #keep(content, steps) {
    write(this.key, content);
    let chars = 0;
    const isKept = (/** @type {Content} */ step, /** @type {number} */ age) =>
      (chars += JSON.stringify(step).length) <= MAX_CHARS_OF_STEPS || age === 0;
    write(EXPENDABLE + this.key, { ...steps, undo: steps.undo.slice(-MAX_STEPS).reverse().filter(isKept).reverse() });
  }
}
