// One signed-in contestant: their calls, where their work is stored, and the data fetched for them.

import { listAll, rpc } from "./api.js";
import { Fetched } from "./fetched.js";
import { contestId } from "./page.js";
import { call } from "./server.js";
import { contestantKey, workPrefixOf, writeText } from "./storage.js";

/** @import {Desk} from "./types.js" */

export class Session {
  /** @type {Map<string, any>} */
  #states = new Map();

  /** @param {string} token @param {Desk} desk The page keeps it up to date. */
  constructor(token, desk) {
    this.token = token;
    this.desk = desk;
    /** The prefix of the storage keys of all the contestant's work. It survives a change of token. */
    this.workPrefix = workPrefixOf(contestId, desk.contestant.id);
    writeText(contestantKey(contestId), desk.contestant.id);
  }

  /** @param {string} path Within the contest. @param {Parameters<typeof call>[2]} options @returns {Promise<Response>} */
  call(path, options = {}) {
    return call(`/parts/${encodeURIComponent(contestId)}/${path}`, this.token, options);
  }

  /** @param {string} method One of `ContestService`. @param {object} request @returns {Promise<any>} */
  rpc(method, request = {}) {
    return rpc(`ContestService/${method}`, this.token, { contestId, ...request });
  }

  /**
   * Returns the cached items of a paged list, and fetches them again when `version` changes.
   * @param {string} method @param {string} field @param {string} version @returns {any[]}
   */
  listed(method, field, version) {
    const fetched = this.state(`listed ${method}`, () => new Fetched());
    fetched.update(version, () => listAll(`ContestService/${method}`, this.token, field));
    return fetched.value ?? [];
  }

  /**
   * Returns state that lasts as long as the session, and creates it on first use.
   * @template T @param {string} name @param {() => T} make @returns {T}
   */
  state(name, make) {
    if (!this.#states.has(name)) this.#states.set(name, make());
    return this.#states.get(name);
  }

  /**
   * Returns the cache of the JSON at `path`, which is fetched again when `version` changes.
   * @param {string} path @param {string} version @returns {Fetched<any>}
   */
  fetched(path, version) {
    const fetched = this.state(`fetched ${path}`, () => new Fetched());
    fetched.update(version, async () => (await this.call(path)).json());
    return fetched;
  }
}
