// Caches a value that a page has fetched from the judge, and fetches it again when it is out of date.

import { redraw } from "./page.js";

const PAUSE_AFTER_FAILURE_MS = 2000;

/**
 * A value that is fetched when first drawn, and again when its version changes. The old value stays meanwhile.
 * @template T
 */
export class Fetched {
  /** @type {T | undefined} */
  value;
  /** @type {unknown} */
  failure = null;
  /** @type {string | null} */
  #version = null;
  #isBusy = false;

  /** @param {string} version @param {() => Promise<T>} fetchValue @returns {Promise<void>} */
  async update(version, fetchValue) {
    if (version === this.#version || this.#isBusy) return;
    this.#isBusy = true;
    try {
      this.value = await fetchValue();
      this.#version = version;
      this.failure = null;
    } catch (error) {
      this.failure = error;
      redraw();
      await new Promise((wake) => setTimeout(wake, PAUSE_AFTER_FAILURE_MS));
    }
    this.#isBusy = false;
    redraw();
  }
}
