// A text that an official is writing. It is kept in the browser until it is sent, so it survives any change of the page.

import { contestId, redraw } from "./page.js";
import { juryDraftPrefix, keysFrom, readText, remove, writeText } from "./storage.js";

/** @import {Props} from "./dom.js" */
/** @import {Office} from "./office.js" */

/** @param {Office} office @returns {string} */
const prefixOf = ({ overview }) => `${juryDraftPrefix(contestId)}${JSON.stringify(overview.jurorName ?? null)} `;

export class TextDraft {
  /** @param {Office} office @param {string} name */
  constructor(office, name) {
    this.key = prefixOf(office) + name;
  }

  /** Returns the rest of each draft's name that starts with `start`. @param {Office} office @param {string} start @returns {string[]} */
  static namesFrom(office, start) {
    const prefix = prefixOf(office) + start;
    return keysFrom(prefix).map((key) => key.slice(prefix.length));
  }

  /** @returns {string | null} */
  text() {
    return readText(this.key);
  }

  /** @param {string} text @returns {void} */
  set(text) {
    writeText(this.key, text);
    redraw();
  }

  /** @returns {void} */
  discard() {
    remove(this.key);
  }

  /** Sends the text, and discards it once that has succeeded. @template T @param {(text: string) => Promise<T>} send @returns {Promise<T>} */
  async sendWith(send) {
    const text = this.text() ?? "";
    const reply = await send(text);
    if (reply && this.text() === text) this.discard();
    return reply;
  }

  /** The props of a field that edits this draft. @returns {Props} */
  props() {
    const oninput = (/** @type {Event} */ event) => this.set(/** @type {HTMLInputElement} */ (event.target).value);
    return { value: this.text() ?? "", oninput };
  }
}
