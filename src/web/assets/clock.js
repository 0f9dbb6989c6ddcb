// Tracks the server's time in the browser. The device's own clock may be wrong, and is not used.

/** A server time that is less than this behind our clock was only slow to arrive, and is ignored. */
const MAX_DELAY_MS = 1500;

let offset = -Infinity;

/** @returns {number} */
export const serverNow = () => (offset === -Infinity ? 0 : performance.now() + offset);

/** @param {number} now @returns {void} */
export function setClock(now) {
  const measured = now - performance.now();
  if (measured > offset || measured < offset - MAX_DELAY_MS) offset = measured;
}
