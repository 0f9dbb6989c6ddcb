// The jury's page: who is signed in, and which of its views is shown.

import { dropToken, tokenAs } from "./account.js";
import { auditView } from "./audit.js";
import { address, button, header, languageSwitch, troubleNotice } from "./controls.js";
import { copiesView } from "./copies.js";
import { cancelDialog, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { exportsView } from "./exports.js";
import { Feed, checkAccess } from "./feed.js";
import { questionsView } from "./inbox.js";
import { Office } from "./office.js";
import { overviewView } from "./overview.js";
import { contestId, run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { peopleView } from "./people.js";
import { viewLink } from "./pieces.js";
import { previewNotice } from "./previews.js";
import { signInForm } from "./sign-in.js";
import { signOutButton } from "./sign-out.js";
import { statisticsView } from "./statistics.js";
import { juryKey, writeText } from "./storage.js";
import { submissionsView } from "./submissions.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Overview} from "./office.js" */

const CONTEST_PATH = contestPath(contestId);
const FEED_PATH = `/live/contests/${encodeURIComponent(contestId)}/jury`;
const TOKEN_KEY = juryKey(contestId);

/** @type {Map<string, (office: Office) => Child>} */
const VIEWS = new Map([
  ["overview", overviewView],
  ["submissions", submissionsView],
  ["questions", questionsView],
  ["people", peopleView],
  ["statistics", statisticsView],
  ["copies", copiesView],
  ["audit", auditView],
  ["exports", exportsView],
]);

/** @type {Feed<Overview>} */
const feed = new Feed();
/** @type {Office | null} */
let office = null;
let wasTurnedAway = false;
let lastView = "";

/** @returns {void} */
function followToken() {
  if (feed.denial) {
    wasTurnedAway = true;
    dropToken("ROLE_JURY");
  }
  const token = tokenAs("ROLE_JURY");
  feed.follow(token ? FEED_PATH : "", token);
  if (!token || !feed.parts) {
    office = null;
    cancelDialog();
  } else if (office?.token === token) office.overview = feed.parts;
  else office = new Office(token, feed.parts);
}

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  await checkAccess(FEED_PATH, token);
  wasTurnedAway = false;
  writeText(TOKEN_KEY, token);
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
  return [messages, previewNotice(current)];
}

/** @param {Office} current @returns {Part} */
function content(current) {
  const wanted = address().get("view") ?? "";
  const shown = VIEWS.has(wanted) ? wanted : "overview";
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
    h("nav.line", { id: "views" }, [...VIEWS.keys()].map(tab)),
    h("div", { key: shown }, VIEWS.get(shown)?.(current)),
  );
}

/** @returns {Child} */
function view() {
  followToken();
  const contest = office?.overview.contest;
  const toolbar = h(
    "nav.toolbar",
    {},
    h("a", { href: ROOT }, say("nav.contests")),
    h("a", { href: CONTEST_PATH }, say("nav.leaderboard")),
    h("a", { href: `${CONTEST_PATH}?unfrozen=on` }, say("jury.unfrozenBoard")),
    h("a", { href: `${CONTEST_PATH}/booklet?participant=`, target: "_blank" }, say("nav.booklet")),
    h("span.spacer"),
    office && [h("b", { id: "who" }, office.overview.jurorName ?? say("jury.admin")), signOutButton()],
    languageSwitch(),
  );
  return [
    header(contest?.title ?? contestId, contest, {
      badge: h("span.chip", {}, say("nav.jury")),
      count: office?.overview.counts.unanswered,
      notices: [troubleNotice(feed.trouble()), office && notices(office)],
    }),
    toolbar,
    !tokenAs("ROLE_JURY") &&
      h("main.narrow", {}, signInForm(say(wasTurnedAway ? "board.turnedAway" : "jury.invitation"), signIn)),
    office && content(office),
    dialog(),
  ];
}

run(view);
