// The list of contests and seasons, and a person's own. A token leads to its own contest, public or not.

import { account, signInFromAddress, signOutOfAccount } from "./account.js";
import { rpc } from "./api.js";
import { header, languageSwitch, pageInAddress, pager, troubleNotice } from "./controls.js";
import { h } from "./dom.js";
import { Feed } from "./feed.js";
import { ownContests } from "./own-contests.js";
import { run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { seasonLinks } from "./seasons.js";
import { Refusal } from "./server.js";
import { signInForm } from "./sign-in.js";
import { ADMIN_KEY, juryKey, tokenKey, writeText } from "./storage.js";
import { countdown, dateWithYear, lengthInWords, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Paging} from "./controls.js" */
/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */

/** @type {Feed<{contests: Contest[], paging: Paging}>} */
const feed = new Feed();

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  const { role, contestId } = await rpc("ContestService/WhoAmI", token, {});
  if (role === "ROLE_ADMIN") {
    writeText(ADMIN_KEY, token);
    return location.assign(`${ROOT}admin`);
  }
  if (!["ROLE_CONTESTANT", "ROLE_JURY"].includes(role)) throw new Refusal(400, "NOT_A_CONTESTANT", "");
  const page = role === "ROLE_JURY" ? "jury" : "play";
  await signOutOfAccount();
  writeText(page === "jury" ? juryKey(contestId) : tokenKey(contestId), token);
  location.assign(`${contestPath(contestId)}/${page}`);
}

/** @param {Contest} contest @returns {Part} */
function contestCard(contest) {
  const path = contestPath(contest.id);
  return h(
    "section.card.contest",
    { key: contest.id, class: phase(contest) },
    h("h2", {}, contest.title),
    h("span.chip", {}, countdown(contest)),
    h(
      "p.soft",
      {},
      `${dateWithYear(contest.start)} – ${dateWithYear(contest.end)}`,
      contest.duration !== null && ` · ${say("home.window", { length: lengthInWords(contest.duration) })}`,
    ),
    h(
      "div.line",
      {},
      h("a.button", { href: path }, say("nav.leaderboard")),
      h("a.button", { href: `${path}/play` }, say(contest.takesRegistrations ? "home.register" : "nav.play")),
      h("a.button", { href: `${path}/jury` }, say("nav.jury")),
    ),
  );
}

/** @returns {Child} */
function view() {
  feed.follow(`/live/contests?page=${pageInAddress()}`, null);
  const { parts } = feed;
  const current = account();
  const seasons = seasonLinks(current?.token ?? null);
  return [
    header(say("nav.contests"), undefined, { badge: languageSwitch(), notices: troubleNotice(feed.trouble()) }),
    h(
      "main",
      {},
      current ? ownContests(current) : signInForm(say("home.invitation"), signIn),
      seasons.length > 0 && h("p.card.line", { id: "seasons" }, h("b", {}, say("home.seasons")), seasons),
      parts?.contests.map(contestCard),
      parts?.contests.length === 0 && h("p.empty", {}, say("home.none")),
      parts && parts.paging.pageCount > 1 && pager(parts.paging),
      parts && parts.paging.itemCount > 1 && h("p", {}, h("a", { href: `${ROOT}series` }, say("home.series"))),
      h("p", {}, h("a", { href: `${ROOT}admin` }, say("home.admin"))),
    ),
  ];
}

await signInFromAddress(signIn);
run(view);
