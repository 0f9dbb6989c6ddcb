// One signed-in official: their calls, the data fetched for them, and the outcomes of their actions.

import { rpc, rpcOnce, unconfirmedId } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { contestId, redraw } from "./page.js";
import { ProxyRefusal, Refusal, call, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Correction} from "./previews.js" */
/** @import {Contest} from "./times.js" */

/**
 * @typedef {{id: string, title: string, personal: boolean, takesPrograms: boolean, withdrawn: boolean}} Problem
 * @typedef {{problem: string, outdated: number, programs: number, finished: number}} Rejudge
 * @typedef {{name: string, connected: boolean, running: number, slots: number, finished: number, faults: number, lastFault: string, languages: string[]}} Runner
 * @typedef {{method: string, request: object, field: string, complete?: (items: any[]) => Promise<any[]>}} List
 * `field` holds the items of a reply, and `complete` may add to them.
 * @typedef {{kind: "warning" | "news", draw: () => Child, refusedAt?: number}} Message
 * @typedef {object} Overview
 * @property {Contest} contest
 * @property {[number, number]} [lostTime] From when until when a recent restore has lost what was stored.
 * @property {{freeze: number | null, hasFreeze: boolean, hasBonus: boolean, countsPoints: boolean, hasClicsExports: boolean, registrationOpen: boolean, problems: Problem[], languages: string[]}} setup
 * @property {string} [jurorName] The admin has none.
 * @property {Record<"contestants" | "ranked" | "submissions" | "unanswered" | "waiting" | "running" | "toRejudge" | "judgeErrors", number>} counts
 * @property {Rejudge[]} rejudges
 * @property {Runner[]} runners
 * @property {string[]} languagesWithoutRunner
 * @property {string} changeStamp
 * @property {string} questionStamp
 */

const ITEMS_PER_PAGE = 50;
const TIME_TO_READ_MS = 3000;
/** A repeat of these would otherwise be carried out twice. */
const METHODS_WITH_REQUEST_ID = ["CreateAnnouncement", "ExtendWindow", "ExtendAllWindows"];

export class Office {
  /** What the official must read before it goes, such as a failure or a new token, by its subject. @type {Map<string, Message>} */
  messages = new Map();
  /** The rejudge or override that is being previewed. @type {Correction | null} */
  correction = null;
  /** The actions that are under way. @type {Set<string>} */
  underWay = new Set();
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
    return call(`/parts/${encodeURIComponent(contestId)}/jury/${path}`, this.token);
  }

  /** Calls an RPC about this contest. @param {string} method @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>} */
  rpc(method, request = {}, signal) {
    return rpc(method, this.token, { contestId, ...request }, signal);
  }

  /**
   * Runs `work` beside any other actions, and returns its result, or null if it fails. A second press for the same
   * `action` does nothing while the first is under way.
   * @template T @param {string} action @param {() => Promise<T>} work @returns {Promise<T | null>}
   */
  async attempt(action, work) {
    if (this.underWay.has(action)) return null;
    this.underWay.add(action);
    const [method] = action.split(" ");
    this.forgetFailures(method);
    redraw();
    try {
      return await work();
    } catch (error) {
      this.fail(method, error);
      return null;
    } finally {
      this.underWay.delete(action);
      redraw();
    }
  }

  /** Drops the failures that would seem to be about a new call of `method`. @param {string} method @returns {void} */
  forgetFailures(method) {
    for (const [subject, { refusedAt = Infinity }] of this.messages)
      if (subject === `failure ${method}` || Date.now() - refusedAt > TIME_TO_READ_MS) this.messages.delete(subject);
  }

  /** Shows a failure until it is dismissed or forgotten. @param {string} method @param {unknown} error @returns {void} */
  fail(method, error) {
    const isInDoubt = !(error instanceof Refusal || error instanceof ProxyRefusal);
    const draw = () => (isInDoubt ? say("jury.inDoubt") : `${say("jury.notDone")} ${describe(error)}`);
    this.messages.set(`failure ${method}`, { kind: "warning", draw, refusedAt: isInDoubt ? undefined : Date.now() });
  }

  /**
   * Runs an RPC as an action. Returns the reply, or null if the call fails.
   * @param {string} method One of `AdminService`. @param {object} request @returns {Promise<any>}
   */
  async act(method, request = {}) {
    const [name, whole] = [`AdminService/${method}`, { contestId, ...request }];
    const send = METHODS_WITH_REQUEST_ID.includes(method) ? rpcOnce : rpc;
    const isRetry = unconfirmedId(name, whole) !== null;
    const reply = await this.attempt(`${method} ${JSON.stringify(request)}`, () => send(name, this.token, whole));
    if (reply && isRetry) this.tellOfRetry();
    return reply;
  }

  /** @returns {void} */
  tellOfRetry() {
    this.tell("retry", () => say("jury.countedOnce"));
  }

  /** Shows a message without taking the focus. @param {string} subject @param {() => Child} draw @returns {void} */
  tell(subject, draw) {
    this.messages.set(subject, { kind: "news", draw });
    redraw();
  }

  /** Takes every list back to its first page. @returns {void} */
  rewindLists() {
    this.#pages.clear();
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
   * @param {string} part @param {List} list @param {(items: any[], page: any) => Child} drawItems
   * @param {string} [version] @returns {Child}
   */
  showList(part, { method, request, field, complete }, drawItems, version) {
    const key = method + JSON.stringify(request);
    const pages = this.#pages.get(key) ?? [""];
    this.#pages.set(key, pages);
    const pageToken = pages[pages.length - 1];
    const load = async () => {
      const page = await this.rpc(method, { ...request, pageSize: ITEMS_PER_PAGE, pageToken });
      return complete ? { ...page, [field]: await complete(page[field]) } : page;
    };
    const laterPage =
      pages.length > 1 &&
      h(
        "p.line.problem-note.later-page",
        {},
        say("pager.later", { page: pages.length }),
        button(say("pager.first"), () => pages.splice(1)),
      );
    /** @param {any} page @returns {Child} */
    const drawPage = (page) => [
      laterPage,
      page[field].length ? drawItems(page[field], page) : h("p.soft", {}, say("jury.none")),
      (pages.length > 1 || Boolean(page.nextPageToken)) &&
        h(
          "p.line",
          {},
          button(say("pager.previous"), () => pages.pop(), { disabled: pages.length === 1 }),
          button(say("pager.next"), () => pages.push(page.nextPageToken), { disabled: !page.nextPageToken }),
        ),
    ];
    return this.show(part, key + pageToken, load, drawPage, version);
  }
}
