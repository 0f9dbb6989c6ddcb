// The leaderboard. The server draws it, and sends it again only when it has changed.

import { Refusal, byId, call, contest, everySecond, find, parts, showHeader, tokenKey, trouble } from "./common.js";

const search = find("#search", HTMLInputElement);
let [page, have, asked] = [0, "", 0];

/** @returns {Promise<void>} */
async function refresh() {
  const turn = ++asked;
  const query = new URLSearchParams({ search: search.value, page: String(page), have });
  const reply = await call(`${parts}/board?${query}`, localStorage.getItem(tokenKey(contest))).catch((error) => {
    // A token that has been reset must not keep a public board from showing.
    if (error instanceof Refusal && error.status === 401) localStorage.removeItem(tokenKey(contest));
    throw error;
  });
  /** @type {{title: string, clock: string, state: string, html: string | null}} */
  const update = await reply.json();
  if (turn !== asked) return;
  trouble(null);
  showHeader(update);
  have = update.state;
  if (update.html !== null) byId("board").innerHTML = update.html;
}

/** @param {number} to @returns {void} */
function turnTo(to) {
  [page, have] = [Math.max(to, 0), ""];
  refresh().catch(trouble);
}

search.addEventListener("input", () => turnTo(0));
byId("board").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) turnTo(page + Number(target.dataset.step));
});
everySecond(refresh);
