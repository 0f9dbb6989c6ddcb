// What all the pages' scripts use.

export const contest = document.body.dataset.contest ?? "";
export const parts = `/parts/${encodeURIComponent(contest)}`;

/** The status of a refusal by a proxy. It is none of the judge's, so it says nothing about the token. */
const PROXY_STATUS = 0;

/** A call that the server, or a proxy in front of it, has refused. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * The element that the page's template is known to have.
 * @template {Element} T
 * @param {string} selector @param {new () => T} kind @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`no ${selector}`);
}

/** @param {string} id @returns {HTMLElement} */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id @returns {string} */
export const tokenKey = (id) => `token ${id}`;

/**
 * @param {string} path @param {string | null} token @param {object} [body]
 * @returns {Promise<Response>}
 */
export async function call(path, token, body) {
  const headers = new Headers({ "content-type": "application/json" });
  // The browser may need `authorization` for a proxy's password.
  if (token) headers.set("sudoku-judge-token", encodeURIComponent(token));
  const method = body ? "POST" : "GET";
  // The page's own address may hold that password, and `fetch` refuses an address that does.
  const url = new URL(path, location.origin);
  const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(15000) });
  if (response.ok) return response;
  const judgeStatus = response.headers.get("sudoku-judge-refusal");
  if (judgeStatus) throw new Refusal(Number(judgeStatus), await response.text());
  throw proxyFailure(response.status);
}

/** A proxy's own error page is not shown, because it is HTML. @param {number} status @returns {Error} */
function proxyFailure(status) {
  // The proxy could not reach the judge, or gave up waiting, so the outcome is unknown.
  if (status >= 500) return new Error(`HTTP ${status}`);
  let cause = "refused the request";
  if (status === 401 || status === 407) cause = "wants its password, so reload the page";
  if (status === 413) cause = "refused the request as too large";
  if (status === 429) cause = "gets too many requests, so try again shortly";
  return new Refusal(PROXY_STATUS, `A proxy in front of the judge ${cause} (HTTP ${status}).`);
}

/** Shows what went wrong, or for null that nothing has. @param {unknown} error @returns {void} */
export function trouble(error) {
  byId("trouble").hidden = error === null;
  byId("trouble").textContent = error instanceof Refusal ? error.message : "The server cannot be reached. Trying again…";
}

/** Runs `step` for ever, so a page recovers by itself. @param {() => Promise<void>} step @returns {Promise<never>} */
export async function everySecond(step) {
  for (;;) {
    await step().catch(trouble);
    await new Promise((wake) => setTimeout(wake, 1000 - (Date.now() % 1000)));
  }
}

/** @param {{title: string, clock: string}} update @returns {void} */
export function showHeader({ title, clock }) {
  document.title = byId("title").textContent = title;
  byId("clock").textContent = clock;
}

/** @param {(token: string) => Promise<void>} signIn @returns {void} */
export function onSignIn(signIn) {
  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    const field = find("input", HTMLInputElement, byId("sign-in"));
    signIn(field.value.trim()).then(() => (field.value = ""), trouble);
  });
}
