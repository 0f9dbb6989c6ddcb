// Remembers why a form's last call failed, for as long as that cause may hold.

import { h } from "./dom.js";
import { recoveryCount } from "./feed.js";
import { redraw } from "./page.js";
import { Refusal, describe } from "./server.js";

/** @import {Child} from "./dom.js" */

export const LIFE_OF_PASSING_ERROR_MS = 60_000;

export class LastFailure {
  /** @type {{error: unknown, time: number, recoveryCount: number, situation: string} | null} */
  #last = null;

  /**
   * Runs `work`, and returns whether it succeeded. A failure is shown only while the form's `situation` stays the same.
   * @param {() => Promise<unknown>} work @param {string} situation @returns {Promise<boolean>}
   */
  async attempt(work, situation = "") {
    this.clear();
    try {
      await work();
      return true;
    } catch (error) {
      this.#last = { error, time: Date.now(), recoveryCount, situation };
      return false;
    } finally {
      redraw();
    }
  }

  /** @returns {void} */
  clear() {
    this.#last = null;
    redraw();
  }

  /** @param {string} situation @returns {unknown} */
  error(situation = "") {
    const last = this.#last;
    if (!last || last.situation !== situation) return null;
    // A lost connection or a busy judge passes by itself.
    const isLasting = last.error instanceof Refusal && last.error.status < 429;
    const isRecent = last.recoveryCount === recoveryCount && Date.now() - last.time < LIFE_OF_PASSING_ERROR_MS;
    return isLasting || isRecent ? last.error : null;
  }

  /** @param {string} situation @param {(error: unknown) => string} words @returns {Child} */
  note(situation = "", words = describe) {
    const error = this.error(situation);
    return Boolean(error) && h("p.problem-note", { role: "alert" }, words(error));
  }
}
