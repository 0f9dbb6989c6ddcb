// What all the pages' scripts use.

export const contest = document.body.dataset.contest ?? "";
export const parts = `/parts/${encodeURIComponent(contest)}`;

/** A call that the server answered with an error. */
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
  if (token) headers.set("authorization", `Bearer ${encodeURIComponent(token)}`);
  const method = body ? "POST" : "GET";
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(15000) });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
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
