// Follows one of the server's feeds, and reconnects when the connection ends or goes silent.

import { setClock } from "./clock.js";
import { redraw } from "./page.js";
import { ProxyRefusal, Refusal, call, describe } from "./server.js";
import { say } from "./words.js";

/** The server sends its time every second. */
const SILENCE_TO_WARN_MS = 2300;
const SILENCE_TO_RECONNECT_MS = 5000;
const PAUSE_AFTER_FAILURE_MS = 1000;
const PAUSE_AFTER_END_MS = 100;
const STATUSES_OF_NO_ACCESS = [401, 403, 404];
const LENGTH_BYTES = 4;

/** @typedef {{now?: number, whole?: object, changes?: object}} Message */

/** Counts how often the judge has been heard again after a failure or a silence. */
export let recoveryCount = 0;

/** @template {object} Parts */
export class Feed {
  /** The feed's parts. Null until the first ones arrive, and after access has ended. @type {Parts | null} */
  parts = null;
  /** The refusal, if access is denied. @type {Refusal | null} */
  denial = null;
  /** The parts received so far, which become `parts` at the end of each batch. @type {object} */
  #next = {};
  /** @type {unknown} */
  #failure = null;
  #isSilent = false;
  #silenceTimer = 0;
  #path = "";
  /** @type {string | null} */
  #token = null;
  /** @type {AbortController | null} */
  #following = null;

  constructor() {
    // A browser allows six connections to a site, so a hidden tab closes its own.
    document.addEventListener("visibilitychange", () => this.#restart());
  }

  /**
   * Follows the feed at `path`. An empty path stops it.
   * @param {string} path @param {string | null} token @returns {void}
   */
  follow(path, token) {
    if (path === this.#path && token === this.#token) return;
    if (token !== this.#token) this.parts = this.denial = null;
    this.#path = path;
    this.#token = token;
    this.#restart();
  }

  /** Returns why the page is out of date, or null if it is not. @returns {string | null} */
  trouble() {
    if (this.#failure instanceof Refusal || this.#failure instanceof ProxyRefusal) return describe(this.#failure);
    return this.#isSilent ? say("feed.lost") : null;
  }

  /** @returns {void} */
  #restart() {
    this.#following?.abort();
    clearTimeout(this.#silenceTimer);
    if (!this.#path) this.#failure = null;
    this.#isSilent &&= Boolean(this.#path);
    if (!this.#path || document.hidden) return;
    this.#following = new AbortController();
    this.#expectNews();
    this.#keepListening(this.#following.signal);
  }

  /** @returns {void} */
  #expectNews() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => {
      this.#isSilent = true;
      redraw();
    }, SILENCE_TO_WARN_MS);
  }

  /** @param {AbortSignal} stop @returns {Promise<void>} */
  async #keepListening(stop) {
    while (!stop.aborted) {
      let pause = PAUSE_AFTER_END_MS;
      await this.#listen(stop).catch((error) => {
        pause = PAUSE_AFTER_FAILURE_MS;
        if (!stop.aborted) this.#fail(error);
      });
      await new Promise((wake) => setTimeout(wake, pause));
    }
  }

  /** @param {AbortSignal} stop @returns {Promise<void>} */
  async #listen(stop) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    stop.addEventListener("abort", hangUp);
    let timer = setTimeout(hangUp, SILENCE_TO_RECONNECT_MS);
    try {
      for await (const message of messages(await call(this.#path, this.#token, { signal: connection.signal }))) {
        if (stop.aborted) return;
        clearTimeout(timer);
        timer = setTimeout(hangUp, SILENCE_TO_RECONNECT_MS);
        this.#take(message);
      }
    } finally {
      clearTimeout(timer);
      stop.removeEventListener("abort", hangUp);
      hangUp();
    }
  }

  /**
   * Applies a message. The server's time ends each batch, so the page is redrawn only then.
   * @param {Message} message @returns {void}
   */
  #take({ now, whole, changes }) {
    if (whole) this.#next = whole;
    if (changes)
      this.#next = Object.fromEntries(
        Object.entries({ ...this.#next, ...changes }).filter(([, part]) => part !== null),
      );
    if (now === undefined) return;
    setClock(now);
    this.parts = /** @type {Parts} */ (this.#next);
    this.#heard(null);
  }

  /** @param {unknown} error @returns {void} */
  #fail(error) {
    if (error instanceof Refusal && STATUSES_OF_NO_ACCESS.includes(error.status)) {
      this.parts = null;
      this.#heard(error);
    } else {
      this.#failure = error;
      redraw();
    }
  }

  /** @param {Refusal | null} denial @returns {void} */
  #heard(denial) {
    if (this.#failure || this.#isSilent) recoveryCount++;
    this.denial = denial;
    this.#failure = null;
    this.#isSilent = false;
    this.#expectNews();
    redraw();
  }
}

/**
 * Yields the feed's messages. Each frame is a length, and then JSON that may be compressed.
 * @param {Response} response @returns {AsyncGenerator<Message>}
 */
async function* messages(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let unread = new Uint8Array();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    unread = Uint8Array.from([...unread, ...chunk.value]);
    while (unread.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + new DataView(unread.buffer).getUint32(0);
      if (unread.length < end) break;
      yield await parse(unread.slice(LENGTH_BYTES, end));
      unread = unread.slice(end);
    }
  }
}

/** @param {Uint8Array<ArrayBuffer>} payload @returns {Promise<Message>} */
async function parse(payload) {
  if (payload[0] === "{".charCodeAt(0)) return JSON.parse(new TextDecoder().decode(payload));
  return new Response(new Blob([payload]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Fails if `token` may not follow the feed. @param {string} path @param {string} token @returns {Promise<void>} */
export async function checkAccess(path, token) {
  await (await call(path, token)).body?.cancel();
}
