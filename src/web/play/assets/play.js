// A contestant's page: who is signed in, and the page's layout.

import { dropToken, signInFromAddress, tokenAs } from "./account.js";
import { announcementList, announcementNotice } from "./announcements.js";
import { header, languageSwitch, notice, troubleNotice } from "./controls.js";
import { cancelDialog, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { Feed, checkAccess } from "./feed.js";
import { submissionHistory } from "./history.js";
import { Outbox } from "./outbox.js";
import { contestId, run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { changeNotice, lostSolveNotice, openProblem, outboxNotices, tabs } from "./problem.js";
import { answerNotice, questionList } from "./questions.js";
import { forgetNewToken, newTokenCard, openRegistration, registrationCard } from "./registration.js";
import { seasonLinks } from "./seasons.js";
import { Session } from "./session.js";
import { signInForm } from "./sign-in.js";
import { signOutButton } from "./sign-out.js";
import { awaitsStart, startCard } from "./start.js";
import { hasUnsaved, tokenKey, writeText } from "./storage.js";
import { phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Desk} from "./types.js" */

const CONTEST_PATH = contestPath(contestId);
const FEED_PATH = `/live/contests/${encodeURIComponent(contestId)}/desk`;
const TOKEN_KEY = tokenKey(contestId);

/** @type {Feed<Desk>} */
const feed = new Feed();
/** @type {Session | null} */
let session = null;
let wasTurnedAway = false;
/** Part of the feed's URL. A start changes it, so that the feed reconnects and the problems arrive at once. */
let startCount = 0;

/** Follows the token that the browser has now, which another tab may have changed. @returns {void} */
function followToken() {
  let token = tokenAs("ROLE_CONTESTANT");
  feed.follow(token ? `${FEED_PATH}?starts=${startCount}` : "", token);
  if (feed.denial) {
    wasTurnedAway = true;
    token = null;
    dropToken("ROLE_CONTESTANT");
    feed.follow("", null);
  }
  if (session && (session.token !== token || !feed.parts)) {
    session = null;
    cancelDialog();
  }
  if (!token || !feed.parts) return;
  session ??= new Session(token, feed.parts);
  session.desk = feed.parts;
}

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  await checkAccess(FEED_PATH, token);
  wasTurnedAway = false;
  forgetNewToken();
  writeText(TOKEN_KEY, token);
}

/** @param {Session} session @returns {Child} */
function notices(session) {
  const { contest, contestant, rules } = session.desk;
  const hasHadWindow = rules.length !== null && contest.duration === null;
  /** @param {string} id @returns {Part} */
  const warning = (id) => notice("warning", id, h("span", {}, say(`play.${id}`)));
  return [
    contestant.disqualified && warning("disqualified"),
    phase(contest) === "ended" && warning(hasHadWindow ? "windowOver" : "ended"),
    hasUnsaved(session.workPrefix) && warning("unsaved"),
    announcementNotice(session),
    answerNotice(session),
    changeNotice(session),
    lostSolveNotice(session),
    outboxNotices(session),
  ];
}

/** @param {Desk} desk @returns {Part} */
function whoIsPlaying({ contest, contestant, standing, points }) {
  const rank =
    standing && phase(contest) !== "coming" && say(contest.frozen ? "play.frozenRank" : "play.rank", standing);
  const earned = points?.total && say("verdict.points", { count: points.total - points.bonus });
  const score = earned && points.bonus ? say("play.withBonus", { points: earned, bonus: points.bonus }) : earned;
  const facts = [score, rank].filter(Boolean).map((fact) => h("span.soft", {}, ` · ${fact}`));
  return h("span", { id: "who" }, h("b", {}, contestant.name), facts);
}

/** @param {Session} session @returns {Part} */
function content(session) {
  for (const { id } of session.desk.tabs) Outbox.of(session, id).resume();
  const waiting = awaitsStart(session.desk)
    ? startCard(session, () => startCount++)
    : h("p.card.empty", {}, say("play.noProblems"));
  const hasProblems = session.desk.tabs.length > 0;
  return h(
    "main.desk",
    {},
    newTokenCard(session.token),
    hasProblems ? [tabs(session), openProblem(session)] : waiting,
    announcementList(session),
    hasProblems && submissionHistory(session),
    questionList(session),
  );
}

/** @returns {Child} */
function view() {
  followToken();
  const current = session;
  const contest = current?.desk.contest;
  const isSignedOut = !tokenAs("ROLE_CONTESTANT");
  const registration = isSignedOut ? openRegistration() : null;
  const invitation = registration ? "register.signIn" : "play.invitation";
  const hasBooklet = contest && phase(contest) === "running" && current.desk.tabs.length > 0;
  const toolbar = h(
    "nav.toolbar",
    {},
    h("a", { href: ROOT }, say("nav.contests")),
    h("a", { href: CONTEST_PATH }, say("nav.leaderboard")),
    hasBooklet && h("a", { href: `${CONTEST_PATH}/booklet`, target: "_blank" }, say("nav.booklet")),
    current && seasonLinks(current.token),
    h("span.spacer"),
    current && [whoIsPlaying(current.desk), signOutButton("contest")],
    languageSwitch(),
  );
  return [
    header((contest ?? registration?.contest)?.title ?? contestId, contest, {
      notices: [troubleNotice(feed.trouble()), current && notices(current)],
    }),
    toolbar,
    isSignedOut &&
      h("main.narrow", {}, signInForm(say(wasTurnedAway ? "play.turnedAway" : invitation), signIn), registrationCard()),
    current && content(current),
    dialog(),
  ];
}

addEventListener("beforeunload", (event) => {
  if (hasUnsaved("work ")) event.preventDefault();
});
await signInFromAddress();
run(view);
