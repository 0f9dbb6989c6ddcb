// The person who is signed in to this browser, and which token a page therefore uses.

import { rpc } from "./api.js";
import { Fetched } from "./fetched.js";
import { LastFailure } from "./last-failure.js";
import { contestId, redraw } from "./page.js";
import { Refusal } from "./server.js";
import { ADMIN_KEY, juryKey, read, readText, remove, tokenKey, write } from "./storage.js";

/**
 * @typedef {"ROLE_CONTESTANT" | "ROLE_JURY"} Role
 * @typedef {{token: string, username: string, name: string, roles: Record<string, Role>}} Account
 * @typedef {{contestId: string, title: string, startTime: string, endTime: string, participantId: string, role: Role, rank: number, score: number, countsSolves: boolean}} Entry
 * @typedef {{account: {username: string, displayName: string, hasPassword: boolean}, entries: Entry[]}} Details
 */

const ACCOUNT_KEY = "account";
const TIME_BETWEEN_LOOKS_MS = 15_000;
/** A whole hall may sign in at once, and each password takes the judge a moment. */
const LONGEST_SIGN_IN_MS = 120_000;

/** @type {Fetched<Details | null>} */
const fetched = new Fetched();
export const signInFailure = new LastFailure();

/** @returns {Account | null} */
export const account = () => read(ACCOUNT_KEY, null);

/** @param {Role} role @returns {string} */
const ownTokenKey = (role) => (role === "ROLE_JURY" ? juryKey(contestId) : tokenKey(contestId));

/** Returns the session's token, if the account has this role in the page's contest. @param {Role} role @returns {string | null} */
export function sessionAs(role) {
  const current = account();
  return current?.roles[contestId] === role ? current.token : null;
}

/**
 * The account comes first, since a token that is stored may be that of the last pupil at this computer.
 * @param {Role} role @returns {string | null}
 */
export const tokenAs = (role) =>
  sessionAs(role) ?? readText(ownTokenKey(role)) ?? (role === "ROLE_JURY" ? readText(ADMIN_KEY) : null);

/** Stops using the token that the judge has turned away. @param {Role} role @returns {void} */
export function dropToken(role) {
  const current = account();
  const isAdmins = role === "ROLE_JURY" && !readText(ownTokenKey(role));
  if (!current || !sessionAs(role)) return remove(isAdmins ? ADMIN_KEY : ownTokenKey(role));
  delete current.roles[contestId];
  write(ACCOUNT_KEY, current);
}

/** @param {string} token @returns {Promise<Details>} */
const fetchDetails = (token) => rpc("AccountService/GetAccount", token, {});

/** @param {string} token @param {Details} details @returns {void} */
function remember(token, { account: { username, displayName }, entries }) {
  const roles = Object.fromEntries(entries.map((entry) => [entry.contestId, entry.role]));
  write(ACCOUNT_KEY, { token, username, name: displayName, roles });
}

/** Learns of the account's new contests, or that its session has ended. @returns {Promise<Details | null>} */
export async function refreshAccount() {
  const token = account()?.token;
  if (!token) return null;
  try {
    const details = await fetchDetails(token);
    if (account()?.token === token) remember(token, details);
    return details;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 401) throw error;
    if (account()?.token === token) remove(ACCOUNT_KEY);
    return null;
  }
}

/** Returns the account's contests, which are fetched once, or again and again. @param {"once" | "regularly"} how @returns {Details | null} */
export function accountDetails(how) {
  const look = how === "once" ? "" : Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS);
  fetched.update(`${account()?.token} ${look}`, refreshAccount);
  return fetched.value && fetched.value.account.username === account()?.username ? fetched.value : null;
}

/** @param {{username: string, password: string} | {linkCode: string}} request @returns {Promise<void>} */
export async function signInToAccount(request) {
  const { token } = await rpc("AccountService/SignIn", null, request, AbortSignal.timeout(LONGEST_SIGN_IN_MS));
  const details = await fetchDetails(token);
  await signOutOfAccount();
  remember(token, details);
}

/** The browser forgets the session even if the judge cannot be told. @returns {Promise<void>} */
export async function signOutOfAccount() {
  const token = account()?.token;
  remove(ACCOUNT_KEY);
  redraw();
  if (token) await rpc("AccountService/SignOut", token, {}).catch(() => {});
}

/**
 * Signs in with a link or a slip's QR code, whose secret stands after the `#` of the page's address.
 * @param {(token: string) => Promise<void>} [signInWithToken] @returns {Promise<void>}
 */
export async function signInFromAddress(signInWithToken) {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { link, username, password, token } = fields;
  addEventListener("hashchange", () => signInFromAddress(signInWithToken), { once: true });
  if (!link && !username && !token) return;
  history.replaceState(null, "", location.pathname + location.search);
  // Even if this fails, the new person must not go on as the last one.
  await signOutOfAccount();
  await signInFailure.attempt(async () =>
    token ? signInWithToken?.(token) : signInToAccount(link ? { linkCode: link } : { username, password }),
  );
}
