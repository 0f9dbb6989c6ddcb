// A contestant's page: who is signed in, the problems' tabs, and what the server says every second.

import { Refusal, byId, call, contest, everySecond, onSignIn, parts, showHeader, tokenKey, trouble } from "./common.js";
import { forgetDrafts } from "./draft.js";
import { button } from "./grid.js";
import { showProblem } from "./problem.js";

/** @typedef {{id: string, title: string, edition: string}} Tab */
/** @typedef {{id: string, title: string, clock: string, who: string, problems: Tab[], html: string}} Desk */

let contestantId = "";
let shownTabs = "";
let shownRecord = "";
/** @type {Tab | undefined} */
let shown;
const token = () => localStorage.getItem(tokenKey(contest));

/** @param {boolean} isSignedIn @returns {void} */
function showSignedIn(isSignedIn) {
  byId("sign-in").hidden = isSignedIn;
  byId("desk").hidden = !isSignedIn;
  byId("sign-out").hidden = !isSignedIn;
}

/** Goes back to the sign-in form, and keeps the drafts. @returns {void} */
function leave() {
  contestantId = "";
  shownTabs = "";
  shown = undefined;
  showSignedIn(false);
  for (const id of ["who", "clock", "problem"]) byId(id).replaceChildren();
}

/** @param {Tab} tab @returns {Promise<void>} */
async function open(tab) {
  const isChanged = shown?.id === tab.id && shown.edition !== tab.edition;
  await showProblem(contestantId, tab.id, isChanged ? "The jury has changed this problem. Read it again." : "");
  shown = tab;
  history.replaceState(null, "", `#${tab.id}`);
}

/** @returns {void} */
function markTab() {
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaCurrent = String(tab.dataset.id === shown?.id);
}

/** @returns {Promise<void>} */
async function refresh() {
  // Another tab may have signed out.
  if (!token()) return leave();
  const reply = await call(`${parts}/desk`, token()).catch((error) => {
    if (error instanceof Refusal && [401, 403].includes(error.status)) {
      localStorage.removeItem(tokenKey(contest));
      leave();
    }
    throw error;
  });
  /** @type {Desk} */
  const desk = await reply.json();
  if (contestantId !== desk.id) leave();
  trouble(null);
  showHeader(desk);
  contestantId = desk.id;
  byId("who").textContent = desk.who;
  showSignedIn(true);
  if (shownRecord !== desk.html) byId("record").innerHTML = shownRecord = desk.html;
  byId("news").textContent = document.querySelector(".announcement")?.textContent ?? "";
  byId("news").hidden = !byId("news").textContent;
  if (shownTabs === JSON.stringify(desk.problems)) return;
  byId("tabs").replaceChildren();
  for (const tab of desk.problems) button(byId("tabs"), tab.title, () => open(tab).then(markTab, trouble)).dataset.id = tab.id;
  const wanted = desk.problems.find(({ id }) => `#${id}` === location.hash) ?? desk.problems[0];
  if (wanted && (wanted.id !== shown?.id || wanted.edition !== shown.edition)) await open(wanted);
  markTab();
  shownTabs = JSON.stringify(desk.problems);
}

onSignIn(async (given) => {
  await call(`${parts}/desk`, given);
  localStorage.setItem(tokenKey(contest), given);
});
byId("sign-out").addEventListener("click", () => {
  forgetDrafts(contestantId);
  localStorage.removeItem(tokenKey(contest));
  location.reload();
});
everySecond(refresh);
