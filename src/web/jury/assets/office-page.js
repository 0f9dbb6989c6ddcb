// A page for a contest's officials: who is signed in, and which of its views is shown.

import { auditView } from "./audit.js";
import { address, button, header, languageSwitch, troubleNotice } from "./controls.js";
import { copiesView } from "./copies.js";
import { cancelDialog, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { exportsView } from "./exports.js";
import { Feed } from "./feed.js";
import { questionsView } from "./inbox.js";
import { Office } from "./office.js";
import { overviewView } from "./overview.js";
import { contestId, run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { peopleView } from "./people.js";
import { viewLink } from "./pieces.js";
import { previewNotice } from "./previews.js";
import { describe } from "./server.js";
import { signOutButton } from "./sign-out.js";
import { statisticsView } from "./statistics.js";
import { readText, writeText } from "./storage.js";
import { submissionsView } from "./submissions.js";
import { winnersView } from "./winners.js";
import { language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Overview} from "./office.js" */

/**
 * @typedef {Map<string, (office: Office) => Child>} Views
 * @typedef {object} Page
 * @property {string} name The key of the message that names the page.
 * @property {Views[]} rows The rows of tabs. The first view is shown at first.
 * @property {() => string | null} token
 * @property {() => void} dropToken Is called when the judge has turned the token away.
 * @property {() => Part} signInForm
 */

const CONTEST_PATH = contestPath(contestId);
export const FEED_PATH = `/live/contests/${encodeURIComponent(contestId)}/jury`;

/** @type {Views} */
export const JURY_VIEWS = new Map([
  ["overview", overviewView],
  ["submissions", submissionsView],
  ["questions", questionsView],
  ["people", peopleView],
  ["statistics", statisticsView],
  ["copies", copiesView],
  ["winners", winnersView],
  ["audit", auditView],
  ["exports", exportsView],
]);

/** @type {Feed<Overview>} */
const feed = new Feed();
/** @type {Office | null} */
let office = null;
let lastView = "";

/** @param {Page} page @returns {void} */
function followToken(page) {
  // A contest that is archived or gone says nothing against the token.
  if (feed.denial && [401, 403].includes(feed.denial.status)) page.dropToken();
  const token = page.token();
  feed.follow(token ? FEED_PATH : "", token);
  if (!token || !feed.parts) {
    office = null;
    cancelDialog();
  } else if (office?.token === token) office.overview = feed.parts;
  else office = new Office(token, feed.parts);
}

/** @param {Office} current @returns {Child} */
function notices(current) {
  const messages = [...current.messages].map(([subject, { kind, draw }]) => {
    const dismiss = button(say("dialog.close"), () => current.messages.delete(subject));
    return h(
      "div.notice",
      { key: subject, class: [kind, subject.split(" ")[0]] },
      h("div.text", { role: "alert" }, draw()),
      dismiss,
    );
  });
  return [restoreNotice(current), messages, previewNotice(current)];
}

/** @param {Office} current @returns {Child} */
function restoreNotice({ overview: { lostTime } }) {
  const key = `restore seen in ${contestId}`;
  if (!lostTime || readText(key) === String(lostTime)) return null;
  const [from, to] = lostTime.map((time) => new Date(time).toLocaleString(language));
  const dismiss = button(say("play.gotIt"), () => writeText(key, String(lostTime)));
  return h(
    "div.notice",
    { id: "restored" },
    h("div.text", { role: "alert" }, say("jury.restored", { from, to })),
    dismiss,
  );
}

/** @param {Views[]} rows @param {Office} current @returns {Part} */
function content(rows, current) {
  const views = new Map(rows.flatMap((row) => [...row]));
  const wanted = address().get("view") ?? "";
  const shown = views.has(wanted) ? wanted : [...views.keys()][0];
  if (shown !== lastView) current.rewindLists();
  lastView = shown;
  const { unanswered } = current.overview.counts;
  /** @param {string} name @returns {Part} */
  const tab = (name) =>
    viewLink(
      [say(`jury.${name}`), name === "questions" && unanswered > 0 && h("span.chip.failed", {}, unanswered)],
      { view: name },
      { "aria-current": String(name === shown), "data-view": name },
    );
  return h(
    "main.office",
    { "aria-busy": String(current.underWay.size > 0) },
    h(
      "nav",
      { id: "views" },
      rows.map((row) => h("div.line", {}, [...row.keys()].map(tab))),
    ),
    h("div", { key: shown }, views.get(shown)?.(current)),
  );
}

/** @param {Page} page @returns {Child} */
function view(page) {
  followToken(page);
  const isAdmin = office && office.overview.jurorName === undefined;
  const isOnJurysPage = page.rows.length === 1;
  const contest = office?.overview.contest;
  const toolbar = h(
    "nav.toolbar",
    {},
    h("a", { href: isOnJurysPage ? ROOT : `${ROOT}admin` }, say("nav.contests")),
    isAdmin && isOnJurysPage && h("a", { href: `${ROOT}admin/${encodeURIComponent(contestId)}` }, say("nav.setup")),
    h("a", { href: CONTEST_PATH }, say("nav.leaderboard")),
    h("a", { href: `${CONTEST_PATH}?unfrozen=on` }, say("jury.unfrozenBoard")),
    h("a", { href: `${CONTEST_PATH}/booklet?participant=`, target: "_blank" }, say("nav.booklet")),
    h("span.spacer"),
    office && [h("b", { id: "who" }, office.overview.jurorName ?? say("jury.admin")), signOutButton()],
    languageSwitch(),
  );
  return [
    header(contest?.title ?? contestId, contest, {
      badge: h("span.chip", {}, say(page.name)),
      count: office?.overview.counts.unanswered,
      notices: [troubleNotice(feed.trouble()), office && notices(office)],
    }),
    toolbar,
    !page.token() && h("main.narrow", {}, page.signInForm()),
    feed.denial && h("main.narrow", {}, h("p.card", { role: "alert" }, describe(feed.denial))),
    office && content(page.rows, office),
    dialog(),
  ];
}

/** @param {Page} page @returns {void} */
export const runOfficePage = (page) => run(() => view(page));
