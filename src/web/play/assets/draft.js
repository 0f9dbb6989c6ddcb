// A contestant's work on a problem, kept in the browser.

import { contest } from "./common.js";

/** @typedef {{text: string, grid?: string}} Entry */

/** @param {string} contestant @returns {string} */
const prefix = (contestant) => `draft ${contest} ${contestant} `;
const freshSalt = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** 64-bit FNV-1a. Browsers offer their own hash functions only over TLS. @param {string} text @returns {string} */
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

export class Draft {
  /** @param {string} contestant @param {string} problem */
  constructor(contestant, problem) {
    this.key = prefix(contestant) + problem;
    const stored = JSON.parse(localStorage.getItem(this.key) ?? "{}");
    /** @type {string} */
    this.salt = stored.salt ?? freshSalt();
    /** Keyed by each test's input, so it survives a renumbering. @type {Record<string, Entry>} */
    this.work = stored.work ?? {};
  }

  /** @param {[string, Entry][]} entries @returns {void} */
  keep(entries) {
    this.work = Object.fromEntries(entries);
    // Work that is too large to keep can still be sent, and the salt alone makes that safe to repeat.
    for (const work of [this.work, {}]) {
      try {
        return localStorage.setItem(this.key, JSON.stringify({ salt: this.salt, work }));
      } catch {
        continue;
      }
    }
  }

  /** The same for the same work, so a double click or a retry is one submission. @param {object} work @returns {string} */
  requestId(work) {
    return `${this.salt}-${digest(JSON.stringify(work))}`;
  }

  /** Makes work that has been sent a new submission again. @returns {void} */
  startAfresh() {
    this.salt = freshSalt();
    this.keep(Object.entries(this.work));
  }
}

/** @param {string} contestant @returns {void} */
export function forgetDrafts(contestant) {
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix(contestant))) localStorage.removeItem(key);
}
