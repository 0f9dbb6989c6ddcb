// What the browser keeps, for all its tabs. What it has no room for is kept until this tab closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key @returns {string | null} */
export function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text @returns {void} */
export function writeText(key, text) {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** @template T @param {string} key @param {T} missing @returns {T} */
export const read = (key, missing) => JSON.parse(readText(key) ?? "null") ?? missing;

/** @param {string} key @param {unknown} value @returns {void} */
export const write = (key, value) => writeText(key, JSON.stringify(value));

/** @param {string} key @returns {void} */
export function remove(key) {
  unsaved.delete(key);
  if (savedKeys().includes(key)) localStorage.removeItem(key);
}

/** @param {string} prefix @returns {string[]} */
export const keysFrom = (prefix) =>
  [...new Set([...savedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));

/** @param {string} prefix @returns {boolean} */
export const hasUnsaved = (prefix) => [...unsaved.keys()].some((key) => key.startsWith(prefix));

/** A browser may forbid storage altogether. @returns {string[]} */
function savedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Where the token that plays in a contest is kept. @param {string} contestId @returns {string} */
export const tokenKey = (contestId) => `token ${contestId}`;
