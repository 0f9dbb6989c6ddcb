// Wraps `localStorage`, which all tabs share. A value that does not fit stays in memory until this tab closes.

import { ROOT } from "./paths.js";

/** Judges under different paths of one host share the browser's storage, and must not get each other's tokens. */
const SCOPE = ROOT === "/" ? "" : `${ROOT} `;

/** Entries whose keys have this prefix are evicted when another entry needs the room. */
export const EXPENDABLE = "expendable ";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key @returns {string | null} */
export function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(SCOPE + key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text @returns {void} */
export function writeText(key, text) {
  if (save(key, text)) return;
  if (!key.startsWith(EXPENDABLE)) keysFrom(EXPENDABLE).forEach(remove);
  if (!save(key, text)) unsaved.set(key, text);
}

/** @param {string} key @param {string} text @returns {boolean} */
function save(key, text) {
  try {
    localStorage.setItem(SCOPE + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    return false;
  }
}

/** @template T @param {string} key @param {T} missing @returns {T} */
export const read = (key, missing) => JSON.parse(readText(key) ?? "null") ?? missing;

/** @param {string} key @param {unknown} value @returns {void} */
export const write = (key, value) => writeText(key, JSON.stringify(value));

/** @param {string} key @returns {void} */
export function remove(key) {
  unsaved.delete(key);
  if (savedKeys().includes(key)) localStorage.removeItem(SCOPE + key);
}

/** @param {string} prefix @returns {string[]} */
export const keysFrom = (prefix) =>
  [...new Set([...savedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));

/** @param {string} prefix @returns {boolean} */
export const hasUnsaved = (prefix) => [...unsaved.keys()].some((key) => key.startsWith(prefix));

/** Returns the stored keys, or none if the browser forbids storage. @returns {string[]} */
function savedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(SCOPE) ? [key.slice(SCOPE.length)] : []));
  } catch {
    return [];
  }
}

/** The storage key of a contestant's token. @param {string} contestId @returns {string} */
export const tokenKey = (contestId) => `token ${contestId}`;

/**
 * The storage key of a token that only watches, which is kept apart from the contestant's.
 * @param {string} contestId @returns {string}
 */
export const viewerKey = (contestId) => `viewer ${contestId}`;

/** The storage key of the admin's or a juror's token. @param {string} contestId @returns {string} */
export const juryKey = (contestId) => `jury ${contestId}`;

/** The storage key of the admin's token, if it is to serve for every contest. */
export const ADMIN_KEY = "admin";

/** The storage key that is set until a contestant confirms that they have kept their new token. @param {string} contestId @returns {string} */
export const newTokenKey = (contestId) => `new token ${contestId}`;

/** The storage key of the signed-in contestant's id. @param {string} contestId @returns {string} */
export const contestantKey = (contestId) => `contestant ${contestId}`;

/** The prefix of the storage keys of a contestant's work. @param {string} contestId @param {string} id @returns {string} */
export const workPrefixOf = (contestId, id) => `work ${contestId} ${id} `;

/** The end of the storage key of a submission that has had no reply. */
export const OUTBOX = " outbox";

/** The prefix of the storage keys of requests that have had no reply. @param {string} contestId @returns {string} */
export const unconfirmedPrefix = (contestId) => `unconfirmed ${contestId} `;

/** The prefix of the storage keys of the texts that the jury is writing. @param {string} contestId @returns {string} */
export const juryDraftPrefix = (contestId) => `jury draft ${contestId} `;
