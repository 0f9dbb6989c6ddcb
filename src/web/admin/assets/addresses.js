// Finds the address at which other people's browsers reach the judge.

import { ROOT } from "./paths.js";

/** Whether this page's own address works only on this computer. @returns {boolean} */
export const isOnLoopback = () => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Returns the likely addresses, the best first. @param {string[]} networkAddresses From GetReadiness. @returns {string[]} */
export function publicAddresses(networkAddresses) {
  const own = location.origin + ROOT.slice(0, -1);
  return isOnLoopback() ? [...networkAddresses.map((address) => `${location.protocol}//${address}`), own] : [own];
}
