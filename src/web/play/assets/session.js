// One signed-in contestant: their calls, where their work is kept, and what has been fetched for them.

import { contestId, redraw } from "./page.js";
import { call } from "./server.js";

/** @import {Desk} from "./types.js" */

const PAUSE_AFTER_FAILURE_MS = 2000;

/**
 * Something that is fetched when it is first drawn, and again when its version changes. Meanwhile the old value stays.
 * @template T
 */
class Fetched {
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

export class Session {
  /** @type {Map<string, any>} */
  #states = new Map();

  /** @param {string} token @param {Desk} desk The page keeps it up to date. */
  constructor(token, desk) {
    this.token = token;
    this.desk = desk;
    /** The start of the keys of all their work. It outlasts the token. */
    this.workPrefix = `work ${contestId} ${desk.contestant.id} `;
  }

  /** @param {string} path Within the contest. @param {Parameters<typeof call>[2]} options @returns {Promise<Response>} */
  call(path, options = {}) {
    return call(`/parts/${encodeURIComponent(contestId)}/${path}`, this.token, options);
  }

  /** State that lasts as long as the session, and is made when it is first asked for. @template T @param {string} name @param {() => T} make @returns {T} */
  state(name, make) {
    if (!this.#states.has(name)) this.#states.set(name, make());
    return this.#states.get(name);
  }

  /** The JSON at `path`, as far as it has come. @param {string} path @param {string} version @returns {Fetched<any>} */
  fetched(path, version) {
    const fetched = this.state(`fetched ${path}`, () => new Fetched());
    fetched.update(version, async () => (await this.call(path)).json());
    return fetched;
  }
}
