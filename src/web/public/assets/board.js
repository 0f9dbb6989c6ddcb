// The leaderboard. The server draws it, and sends it again only when it has changed.

import { Refusal, byId, call, contest, everySecond, find, onSignIn, parts, showHeader, tokenKey, trouble } from "./common.js";

const search = find("#search", HTMLInputElement);
/** A token that only watches is kept apart from the one that plays. */
const viewerKey = `viewer ${contest}`;
let page = 0;
/** The state of the update that is shown. The server sends no HTML while that is still current. */
let have = "";
/** Replies may overtake each other, so only that to the latest request is shown. */
let latestRequest = 0;
let searchTimer = 0;

/** @param {string} path @returns {Promise<Response>} */
async function callWithAnyToken(path) {
  for (const token of [viewerKey, tokenKey(contest)].map((key) => localStorage.getItem(key)).filter(Boolean)) {
    try {
      return await call(path, token);
    } catch (error) {
      // A token that has been reset must not keep a public leaderboard from showing.
      if (!(error instanceof Refusal && error.status === 401)) throw error;
    }
  }
  return call(path, null);
}

/** @returns {Promise<void>} */
async function refresh() {
  const request = ++latestRequest;
  const query = new URLSearchParams({ search: search.value, page: String(page), have });
  const reply = await callWithAnyToken(`${parts}/board?${query}`).catch((error) => {
    // A contest for its participants alone is not there for anybody else.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    // Said once, so that it does not replace the answer to a token that was tried.
    if (byId("sign-in").hidden) trouble(new Refusal(404, "No public contest has this id. If it is a private one, sign in."));
    byId("sign-in").hidden = false;
  });
  if (!reply) return;
  /** @type {{title: string, clock: string, state: string, html: string | null}} */
  const update = await reply.json();
  if (request !== latestRequest) return;
  trouble(null);
  byId("sign-in").hidden = true;
  showHeader(update);
  have = update.state;
  if (update.html !== null) byId("board").innerHTML = update.html;
}

/** @param {number} to @returns {void} */
function turnTo(to) {
  page = Math.max(to, 0);
  have = "";
  refresh().catch(trouble);
}

onSignIn(async (token) => {
  await call(`${parts}/board`, token).catch((error) => {
    throw error instanceof Refusal && error.status === 404 ? new Refusal(404, "That token is not of this contest.") : error;
  });
  localStorage.setItem(viewerKey, token);
});
search.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(turnTo, 200, 0);
});
byId("board").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) turnTo(page + Number(target.dataset.step));
});
byId("sign-in").hidden = true;
everySecond(refresh);
