// Sends a submission to one problem, and finds out what became of it.
//
// The request is stored before it is sent. Until a reply comes, the same request is retried, even after a reload or a
// change of the tests, and no other can be sent. The judge recognises the request by its id, so it counts once.

import { entryOf, newRequestId } from "./api.js";
import { LIFE_OF_PASSING_ERROR_MS } from "./last-failure.js";
import { redraw } from "./page.js";
import { ProxyRefusal, Refusal, USUAL_TIMEOUT_MS, base64, describe } from "./server.js";
import { OUTBOX, read, readText, remove, write, writeText } from "./storage.js";

/** @import {Session} from "./session.js" */
/** @import {Entry} from "./types.js" */
/** @typedef {{revision: number, answers: {test: number, base64: string}[], program?: {language: string, source: string}}} Work */

/**
 * The state of the last request, shared by all tabs. No tab retries until `pauseMs` after `since`.
 * A proxy's refusal has no `reason`. `latestId` is the id of the latest submission at the time of the refusal.
 * @typedef {{status: number, reason: string | null, message: string, latestId: number}} StoredRefusal
 * @typedef {{isInDoubt: boolean, since: number, pauseMs: number, refusal: StoredRefusal | null}} Course
 */

const PAUSE_BEFORE_RETRY_MS = 2000;
const LONGEST_ATTEMPT_MS = USUAL_TIMEOUT_MS + 1000;

/**
 * Hashes the work with FNV-1a, since browsers offer their own hash functions only over TLS.
 * @param {Work} work @returns {string}
 */
function digest(work) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(work))) hash = Math.imul(hash ^ byte, 0x01000193);
  return String(hash);
}

/** Converts the work to the fields of `SubmitRequest`. @param {Work} work @returns {Promise<object>} */
const fieldsOf = async ({ revision, answers, program }) => ({
  revision,
  answers: answers.map((answer) => ({ test: answer.test, output: answer.base64 })),
  program: program && { language: program.language, source: await base64(new Blob([program.source])) },
});

/** Whether `error` shows that the request is not stored, and never will be. @param {unknown} error @param {boolean} isRetry @returns {error is Refusal | ProxyRefusal} */
function isFinal(error, isRetry) {
  // A refusal that comes before the judge looks up the request id says nothing about an earlier attempt.
  if (error instanceof ProxyRefusal) return !isRetry || error.status === 413;
  if (!(error instanceof Refusal) || error.status >= 500) return false;
  return !isRetry || ![401, 429].includes(error.status) || error.reason === "TOO_LARGE";
}

export class Outbox {
  /** The last submission that this tab has made. The desk's feed reports it a moment later. @type {Entry | null} */
  sent = null;
  #isBusy = false;

  /** @param {Session} session @param {string} problem @returns {Outbox} */
  static of(session, problem) {
    return session.state(`outbox ${problem}`, () => new Outbox(session, problem));
  }

  /** @param {Session} session @param {string} problem */
  constructor(session, problem) {
    this.session = session;
    this.problem = problem;
    this.key = session.workPrefix + problem + OUTBOX;
    this.courseKey = `${session.workPrefix}${problem} course`;
    this.lastKey = `${session.workPrefix}${problem} last`;
    addEventListener("pagehide", () => this.#isBusy && this.#note({ pauseMs: 0 }));
  }

  /** @returns {boolean} */
  isWaiting() {
    return readText(this.key) !== null;
  }

  /** Whether an attempt has gone unanswered. @returns {boolean} */
  isInDoubt() {
    return this.#course().isInDoubt;
  }

  /** Returns why the last request was refused, or null once there is a later submission. @returns {Error | null} */
  refusal() {
    const { refusal } = this.#course();
    if (!refusal || refusal.latestId !== this.#latestId()) return null;
    const { status, reason, message } = refusal;
    return reason === null ? new ProxyRefusal(status) : new Refusal(status, reason, message);
  }

  /** Returns why the last request was refused, or "" if that cause has gone since. @returns {string} */
  causeOfRefusal() {
    const refusal = this.refusal();
    const { contestant, tabs } = this.session.desk;
    const tab = tabs.find(({ id }) => id === this.problem);
    /** @type {Record<string, boolean | undefined>} */
    const stillHolds = {
      DISQUALIFIED: contestant.disqualified,
      WITHDRAWN: tab?.withdrawn,
      NO_TRIES_LEFT: tab && tab.triesUsed >= (tab.maxTries ?? Infinity),
    };
    if (refusal instanceof Refusal && refusal.status < 429)
      return stillHolds[refusal.reason] === false ? "" : describe(refusal);
    return refusal && Date.now() - this.#course().since < LIFE_OF_PASSING_ERROR_MS ? describe(refusal) : "";
  }

  /** @returns {void} */
  forgetRefusal() {
    this.#note({ refusal: null });
  }

  /** @param {Work} work @returns {boolean} */
  wasLastSent(work) {
    return readText(this.lastKey) === digest(work);
  }

  /** @param {Work} work @returns {void} */
  send(work) {
    if (this.isWaiting()) return;
    this.#note({ isInDoubt: false, refusal: null, since: Date.now(), pauseMs: LONGEST_ATTEMPT_MS });
    write(this.key, { request_id: newRequestId(), ...work });
    this.#attempt(false);
  }

  /** Retries a request that has had no reply. Called at every redraw. @returns {void} */
  resume() {
    if (!this.isWaiting() || this.#isBusy) return;
    const { since, pauseMs } = this.#course();
    // Take the absolute value, because the computer's clock may have been put back.
    if (Math.abs(Date.now() - since) < pauseMs) return;
    this.#note({ isInDoubt: true, since: Date.now(), pauseMs: LONGEST_ATTEMPT_MS });
    this.#attempt(true);
  }

  /** @returns {void} */
  giveUp() {
    remove(this.key);
  }

  /** @returns {Course} */
  #course() {
    return read(this.courseKey, /** @type {Course} */ ({ isInDoubt: false, since: 0, pauseMs: 0, refusal: null }));
  }

  /** @param {Partial<Course>} changes @returns {void} */
  #note(changes) {
    write(this.courseKey, { ...this.#course(), ...changes });
  }

  /** @returns {number} */
  #latestId() {
    const latest = this.session.desk.tabs.find(({ id }) => id === this.problem)?.latest;
    return Math.max(latest?.id ?? 0, this.sent?.id ?? 0);
  }

  /** @param {boolean} isRetry @returns {Promise<void>} */
  async #attempt(isRetry) {
    this.#isBusy = true;
    const { request_id: id, ...work } = read(this.key, /** @type {Work & {request_id: string}} */ ({}));
    // The user may give up on this request, and make a new one, before the reply comes.
    const isCurrent = () => read(this.key, { request_id: "" }).request_id === id;
    try {
      const request = { problemId: this.problem, requestId: id, ...(await fieldsOf(work)) };
      this.sent = entryOf((await this.session.rpc("Submit", request)).submission);
      writeText(this.lastKey, digest(work));
      if (isCurrent()) remove(this.key);
    } catch (error) {
      if (isCurrent()) this.#takeFailure(error, isRetry);
    }
    this.#isBusy = false;
    redraw();
  }

  /** @param {unknown} error @param {boolean} isRetry @returns {void} */
  #takeFailure(error, isRetry) {
    if (!isFinal(error, isRetry))
      return this.#note({ isInDoubt: true, since: Date.now(), pauseMs: PAUSE_BEFORE_RETRY_MS });
    const reason = error instanceof Refusal ? error.reason : null;
    this.#note({ refusal: { status: error.status, reason, message: error.message, latestId: this.#latestId() } });
    remove(this.key);
  }
}
