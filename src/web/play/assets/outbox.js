// Sends a submission to one problem, and finds out what became of it.
//
// The request is stored before it is sent. Until a reply comes, that same request is sent again, even after a reload
// or a change of the tests, and no other can be. The judge knows it by its id, so it counts once.

import { redraw } from "./page.js";
import { ProxyRefusal, Refusal } from "./server.js";
import { read, readText, remove, write, writeText } from "./storage.js";

/** @import {Session} from "./session.js" */
/** @import {Entry} from "./types.js" */
/** @typedef {{revision: number, answers: {test: number, base64: string}[], program?: {language: string, source: string}}} Work */

const PAUSE_BEFORE_RETRY_MS = 2000;

/** FNV-1a. Browsers offer their own hash functions only over TLS. @param {Work} work @returns {string} */
function digest(work) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(work))) hash = Math.imul(hash ^ byte, 0x01000193);
  return String(hash);
}

/** Whether `error` shows that the request is not stored, and never will be. @param {unknown} error @param {boolean} isRetry @returns {boolean} */
function isFinal(error, isRetry) {
  // These refusals come before the judge looks for a repeat, so they say nothing of an earlier attempt.
  if (error instanceof ProxyRefusal) return !isRetry || error.status === 413;
  return error instanceof Refusal && error.status < 500 && !(isRetry && [401, 429].includes(error.status));
}

export class Outbox {
  /** The last submission that this tab has made. The desk's feed has it a moment later. @type {Entry | null} */
  sent = null;
  /** Why the last one was not taken. @type {unknown} */
  refusal = null;
  /** Whether an attempt has gone unanswered. */
  isInDoubt = false;
  #isBusy = false;

  /** @param {Session} session @param {string} problem @returns {Outbox} */
  static of(session, problem) {
    return session.state(`outbox ${problem}`, () => new Outbox(session, problem));
  }

  /** @param {Session} session @param {string} problem */
  constructor(session, problem) {
    this.session = session;
    this.problem = problem;
    this.key = `${session.workPrefix}${problem} outbox`;
    this.lastKey = `${session.workPrefix}${problem} last`;
  }

  /** @returns {boolean} */
  isWaiting() {
    return readText(this.key) !== null;
  }

  /** @param {Work} work @returns {boolean} */
  wasLastSent(work) {
    return readText(this.lastKey) === digest(work);
  }

  /** @param {Work} work @returns {void} */
  send(work) {
    if (this.isWaiting()) return;
    write(this.key, { request_id: crypto.getRandomValues(new Uint32Array(4)).join("-"), ...work });
    this.refusal = null;
    this.isInDoubt = false;
    this.#attempt(false);
  }

  /** Sends again what has had no reply. It is called at each drawing. @returns {void} */
  resume() {
    if (this.isWaiting()) this.#attempt(true);
  }

  /** @returns {void} */
  giveUp() {
    remove(this.key);
  }

  /** @param {boolean} isRetry @returns {Promise<void>} */
  async #attempt(isRetry) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    const body = read(this.key, /** @type {Work & {request_id: string}} */ ({}));
    const { request_id: id, ...work } = body;
    // Another tab may have had the reply already, and have made a new request since.
    const settle = () => read(this.key, body).request_id === id && remove(this.key);
    try {
      this.sent = await (await this.session.call(`problems/${this.problem}`, { body })).json();
      writeText(this.lastKey, digest(work));
      settle();
    } catch (error) {
      if (isFinal(error, isRetry)) {
        this.refusal = error;
        settle();
      } else {
        this.isInDoubt = true;
        redraw();
        await new Promise((wake) => setTimeout(wake, PAUSE_BEFORE_RETRY_MS));
      }
    }
    this.#isBusy = false;
    redraw();
  }
}
