// One signed-in official: their calls, the data fetched for them, and the outcome of their last action.

import { rpc } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { contestId, redraw } from "./page.js";
import { NO_TIMEOUT, call, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Contest} from "./times.js" */

/**
 * @typedef {{id: string, title: string, personal: boolean, withdrawn: boolean}} Problem
 * @typedef {{problem: string, outdated: number, programs: number, finished: number}} Rejudge
 * @typedef {{name: string, connected: boolean, running: number, slots: number, finished: number, faults: number, lastFault: string, languages: string[]}} Runner
 * @typedef {{method: string, request: object, field: string}} List `field` holds the items of a reply.
 * @typedef {object} Overview
 * @property {Contest} contest
 * @property {{freeze: number | null, hasBonus: boolean, hasClicsExports: boolean, registrationOpen: boolean, problems: Problem[], languages: string[]}} setup
 * @property {string} [jurorName] The admin has none.
 * @property {Record<"contestants" | "ranked" | "submissions" | "unanswered" | "waiting" | "running" | "toRejudge" | "judgeErrors", number>} counts
 * @property {Rejudge[]} rejudges
 * @property {Runner[]} runners
 * @property {string[]} languagesWithoutRunner
 * @property {string} changeStamp
 * @property {string} questionStamp
 */

const ITEMS_PER_PAGE = 50;

export class Office {
  /** Why the last action failed. @type {string | null} */
  failure = null;
  /** Whether an action is under way. No other is sent meanwhile. */
  isBusy = false;
  /**
   * The cached data, keyed by the part of the page that shows it.
   * @type {Map<string, {key: string, fetched: Fetched<any>}>}
   */
  #shown = new Map();
  /** Each list's page tokens, up to the page that is shown. @type {Map<string, string[]>} */
  #pages = new Map();

  /** @param {string} token @param {Overview} overview The page keeps it up to date. */
  constructor(token, overview) {
    this.token = token;
    this.overview = overview;
  }

  /** Fetches something that the server renders for this page. @param {string} path @returns {Promise<Response>} */
  call(path) {
    return call(`/parts/${encodeURIComponent(contestId)}/jury/${path}`, this.token, { signal: NO_TIMEOUT });
  }

  /** Calls an RPC about this contest. @param {string} method @param {object} request @returns {Promise<any>} */
  rpc(method, request = {}) {
    return rpc(method, this.token, { contestId, ...request }, NO_TIMEOUT);
  }

  /**
   * Runs `work` and returns its result, or null if it fails or another action is under way.
   * @template T @param {() => Promise<T>} work @returns {Promise<T | null>}
   */
  async attempt(work) {
    if (this.isBusy) return null;
    this.isBusy = true;
    const result = await this.attemptAlongside(work);
    this.isBusy = false;
    redraw();
    return result;
  }

  /**
   * Like `attempt`, for long work that other actions need not wait for.
   * @template T @param {() => Promise<T>} work @returns {Promise<T | null>}
   */
  async attemptAlongside(work) {
    this.failure = null;
    redraw();
    try {
      return await work();
    } catch (error) {
      this.failure = describe(error);
      return null;
    } finally {
      redraw();
    }
  }

  /**
   * Runs an RPC as an action. Returns the reply, or null if the call fails.
   * @param {string} method One of `AdminService`. @param {object} request @returns {Promise<any>}
   */
  act(method, request = {}) {
    return this.attempt(() => this.rpc(`AdminService/${method}`, request));
  }

  /** Draws what the server renders at `path`. @param {string} part @param {string} path @param {(value: any) => Child} drawValue @returns {Child} */
  showRendered(part, path, drawValue) {
    return this.show(part, path, async () => (await this.call(path)).json(), drawValue);
  }

  /**
   * Draws the result of `load` once it has arrived. `key` names what is loaded, and a new `version` reloads it.
   * @param {string} part @param {string} key @param {() => Promise<any>} load @param {(value: any) => Child} drawValue @param {string} version @returns {Child}
   */
  show(part, key, load, drawValue, version = this.overview.changeStamp) {
    const known = this.#shown.get(part);
    const fetched = known?.key === key ? known.fetched : new Fetched();
    this.#shown.set(part, { key, fetched });
    fetched.update(version, load);
    return [
      Boolean(fetched.failure) && h("p.problem-note", { role: "alert" }, describe(fetched.failure)),
      fetched.value === undefined ? !fetched.failure && h("p.soft", {}, say("play.loading")) : drawValue(fetched.value),
    ];
  }

  /**
   * Like `show`, for a list in pages.
   * @param {string} part @param {List} list @param {(items: any[]) => Child} drawItems
   * @param {string} [version] @returns {Child}
   */
  showList(part, { method, request, field }, drawItems, version) {
    const key = method + JSON.stringify(request);
    const pages = this.#pages.get(key) ?? [""];
    this.#pages.set(key, pages);
    const pageToken = pages[pages.length - 1];
    const load = () => this.rpc(method, { ...request, pageSize: ITEMS_PER_PAGE, pageToken });
    /** @param {any} page @returns {Child} */
    const drawPage = ({ [field]: items, nextPageToken: next }) => [
      items.length ? drawItems(items) : h("p.soft", {}, say("jury.none")),
      (pages.length > 1 || Boolean(next)) &&
        h(
          "p.line",
          {},
          button(say("pager.previous"), () => pages.pop(), { disabled: pages.length === 1 }),
          button(say("pager.next"), () => pages.push(next), { disabled: !next }),
        ),
    ];
    return this.show(part, key + pageToken, load, drawPage, version);
  }
}
